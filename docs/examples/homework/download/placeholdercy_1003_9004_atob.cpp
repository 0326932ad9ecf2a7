#include <cstdio>

int main() {
    int a, b, length = 1;
    std::scanf("%d %d", &a, &b);
    while (b > a) {
        b = b % 2 == 0 ? b / 2 : b / 10;
        length++;
    }
    std::printf("%d\n", a == b ? length : -1);
}
