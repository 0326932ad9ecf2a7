// Goes forward a level at a time in int, and divides the bound so that nothing overflows.
#include <cstdio>
#include <vector>

int main() {
    int a, b;
    std::scanf("%d %d", &a, &b);
    std::vector<int> level = {a};
    for (int length = 1; !level.empty(); ++length) {
        std::vector<int> next;
        for (int value : level) {
            if (value == b) {
                std::printf("%d\n", length);
                return 0;
            }
            if (value <= b / 2) next.push_back(value * 2);
            if (value <= (b - 1) / 10) next.push_back(value * 10 + 1);
        }
        level = next;
    }
    std::puts("-1");
}
