// Every solution in this folder must get full marks within half the time limit.
#include <cstdio>

int main() {
    std::scanf("%*d");
    long long sum = 0;
    for (long long number; std::scanf("%lld", &number) == 1;) sum += number;
    std::printf("%lld\n", sum);
}
