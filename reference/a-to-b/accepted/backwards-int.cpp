// Undoes the steps from B. The numbers only shrink, so an int is enough.
#include <cstdio>

int main() {
    int a, b;
    std::scanf("%d %d", &a, &b);
    int length = 1;
    while (b > a) {
        if (b % 2 == 0) {
            b /= 2;
        } else if (b % 10 == 1) {
            b /= 10;
        } else {
            break;
        }
        ++length;
    }
    std::printf("%d\n", b == a ? length : -1);
}
