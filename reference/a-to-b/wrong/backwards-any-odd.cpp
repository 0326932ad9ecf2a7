// expect: WA only in unreachable, mixed
// Removes the last digit of any odd number, not just a 1.
#include <cstdio>

int main() {
    int a, b;
    std::scanf("%d %d", &a, &b);
    int length = 1;
    while (b > a) {
        b /= b % 2 == 0 ? 2 : 10;
        ++length;
    }
    std::printf("%d\n", b == a ? length : -1);
}
