// The reference: it answers every case that has no `expected`.
#include <cstdio>

int main() {
    int n;
    std::scanf("%d", &n);
    long long sum = 0;
    for (int i = 0; i < n; ++i) {
        int number;
        std::scanf("%d", &number);
        sum += number;
    }
    std::printf("%lld\n", sum);
}
