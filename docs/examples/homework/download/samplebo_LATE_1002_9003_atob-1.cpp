#include <cstdio>

int main() {
    int a, b, length = 1;
    std::scanf("%d %d", &a, &b);
    for (; b > a && (b % 2 == 0 || b % 10 == 1); length++) b /= b % 2 == 0 ? 2 : 10;
    std::printf("%d\n", a == b ? length : -1);
}
