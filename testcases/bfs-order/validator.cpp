#include <algorithm>

#include "grader.hpp"

int main() {
    return grader::validate([](grader::Input& in) {
        const int n = in.integer(5, 100'000, "N");
        const int m = in.integer(1, 200'000, "M");
        in.integer(1, n, "R");
        in.end_line();
        std::vector<std::pair<int, int>> edges;
        for (int i = 0; i < m; ++i) {
            const int u = in.integer(1, n - 1, "u");
            const int v = in.integer(u + 1, n, "v");
            in.end_line();
            edges.emplace_back(u, v);
        }
        std::sort(edges.begin(), edges.end());
        in.require(std::adjacent_find(edges.begin(), edges.end()) == edges.end(),
                   "an edge is given twice");
    });
}
