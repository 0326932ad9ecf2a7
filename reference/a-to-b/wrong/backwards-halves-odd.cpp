// expect: WA only in unreachable, mixed
// Halves an odd number that does not end in 1, losing the remainder.
#include <cstdio>

int main() {
    int a, b;
    std::scanf("%d %d", &a, &b);
    int length = 1;
    while (b > a) {
        b /= b % 10 == 1 ? 10 : 2;
        ++length;
    }
    std::printf("%d\n", b == a ? length : -1);
}
