// expect: MLE|TLE only in limits, mixed
// An adjacency matrix: 10 GB at the most.
#include <cstdio>
#include <queue>
#include <vector>

int main() {
    int n, m, r;
    std::scanf("%d %d %d", &n, &m, &r);
    std::vector<std::vector<char>> joined(n + 1, std::vector<char>(n + 1));
    for (int i = 0; i < m; ++i) {
        int u, v;
        std::scanf("%d %d", &u, &v);
        joined[u][v] = joined[v][u] = 1;
    }
    std::vector<int> rank(n + 1);
    std::queue<int> waiting;
    int count = 0;
    rank[r] = ++count;
    waiting.push(r);
    while (!waiting.empty()) {
        int vertex = waiting.front();
        waiting.pop();
        for (int next = 1; next <= n; ++next) {
            if (!joined[vertex][next] || rank[next]) continue;
            rank[next] = ++count;
            waiting.push(next);
        }
    }
    for (int i = 1; i <= n; ++i) std::printf("%d\n", rank[i]);
}
