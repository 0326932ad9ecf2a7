#include <cstdio>

int length_from(long long value, long long goal) {
    if (value >= goal) return value == goal ? 1 : -1;
    int rest = length_from(value * 2, goal);
    if (rest < 0) rest = length_from(value * 10 + 1, goal);
    return rest < 0 ? -1 : rest + 1;
}

int main() {
    long long a, b;
    std::scanf("%lld %lld", &a, &b);
    std::printf("%d\n", length_from(a, b));
}
