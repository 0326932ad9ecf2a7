// Walks back from B. A number's last digit says which step made it, so there is no choice.
#include <cstdio>
#include <vector>

int main() {
    int a, b;
    if (std::scanf("%d %d", &a, &b) != 2) return 1;
    std::vector<int> way = {b};
    while (b > a && (b % 2 == 0 || b % 10 == 1)) {
        b /= b % 2 == 0 ? 2 : 10;
        way.push_back(b);
    }
    if (b != a && way.size() > 1) std::printf("Only this way ends on %d:\n", way.front());
    if (way.size() > 1) {
        int column = std::printf("%d", b);
        for (auto number = way.rbegin() + 1; number != way.rend(); ++number) {
            if (column > 56) column = std::printf("\n");
            column += std::printf(" → %d", *number) - 2;  // The arrow has three bytes.
        }
        std::printf("\n");
    }
    if (b > a) std::printf("No step makes %d: it is odd and does not end in 1.\n", b);
    if (b < a) std::printf("%d is not on it.\n", a);
}
