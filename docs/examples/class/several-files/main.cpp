#include <cstdio>

#include "search.h"

int main() {
    long long a, b;
    if (std::scanf("%lld %lld", &a, &b) != 2) return 1;
    std::printf("%d\n", shortest_way(a, b));
}
