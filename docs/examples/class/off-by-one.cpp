#include <cstdio>

int main() {
    int a, b;
    std::scanf("%d %d", &a, &b);
    int steps = 0;
    while (b > a) {
        if (b % 2 == 0) {
            b /= 2;
        } else if (b % 10 == 1) {
            b /= 10;
        } else {
            break;
        }
        ++steps;
    }
    std::printf("%d\n", b == a ? steps : -1);
}
