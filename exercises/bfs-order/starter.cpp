#include <iostream>
#include <vector>

int main() {
    int n, m, r;
    std::cin >> n >> m >> r;
    for (int i = 0; i < m; ++i) {
        int u, v;
        std::cin >> u >> v;
        // Your code goes here: store the edge between u and v.
    }

    // Your code goes here: search from r, and give each vertex that you visit its rank.
    std::vector<int> rank(n + 1, 0);

    for (int vertex = 1; vertex <= n; ++vertex) std::cout << rank[vertex] << '\n';
}
