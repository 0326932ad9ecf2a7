// expect: MLE only in overflow-sample, overflow, limits, mixed
// Keeps a distance for every number up to B: 4 GB at the most.
#include <cstdio>
#include <vector>

int main() {
    long long a, b;
    std::scanf("%lld %lld", &a, &b);
    std::vector<int> length(b + 1, -1);
    length[a] = 1;
    for (long long value = a; value < b; ++value) {
        if (length[value] < 0) continue;
        if (value * 2 <= b) length[value * 2] = length[value] + 1;
        if (value * 10 + 1 <= b) length[value * 10 + 1] = length[value] + 1;
    }
    std::printf("%d\n", length[b]);
}
