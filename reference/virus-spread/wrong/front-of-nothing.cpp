// expect: RE only in edges, mixed, memory
// Takes the nearest source without asking whether the dish holds any.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

int dish[200][200];

int main() {
    int n, k, s, x, y;
    std::scanf("%d %d", &n, &k);
    for (int r = 0; r < n; ++r)
        for (int c = 0; c < n; ++c) std::scanf("%d", &dish[r][c]);
    std::scanf("%d %d %d", &s, &x, &y);
    std::vector<std::pair<int, int>> sources;  // Distance, then virus.
    for (int r = 0; r < n; ++r) {
        for (int c = 0; c < n; ++c) {
            int distance = std::abs(r + 1 - x) + std::abs(c + 1 - y);
            if (dish[r][c] != 0) sources.push_back({distance, dish[r][c]});
        }
    }
    std::sort(sources.begin(), sources.end());
    bool reached = sources.front().first <= s;
    std::printf("%d\n", reached ? sources.front().second : 0);
}
