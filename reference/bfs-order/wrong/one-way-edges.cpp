// expect: WA only in reach, mixed, memory
// Stores each edge only from u to v.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <vector>

int main() {
    int n, m, r;
    std::scanf("%d %d %d", &n, &m, &r);
    std::vector<std::vector<int>> graph(n + 1);
    for (int i = 0; i < m; ++i) {
        int u, v;
        std::scanf("%d %d", &u, &v);
        graph[u].push_back(v);
    }
    for (int i = 1; i <= n; ++i) std::sort(graph[i].begin(), graph[i].end());
    std::vector<int> rank(n + 1);
    std::queue<int> waiting;
    int count = 0;
    rank[r] = ++count;
    waiting.push(r);
    while (!waiting.empty()) {
        int vertex = waiting.front();
        waiting.pop();
        for (int next : graph[vertex]) {
            if (rank[next]) continue;
            rank[next] = ++count;
            waiting.push(next);
        }
    }
    for (int i = 1; i <= n; ++i) std::printf("%d\n", rank[i]);
}
