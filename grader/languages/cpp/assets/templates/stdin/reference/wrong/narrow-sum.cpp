// expect: WA only in large
// Keeps the sum in 32 bits. The first line names a verdict, and the group that must give it.
#include <cstdio>

int main() {
    std::scanf("%*d");
    unsigned sum = 0;
    for (unsigned number; std::scanf("%u", &number) == 1;) sum += number;
    std::printf("%u\n", sum);
}
