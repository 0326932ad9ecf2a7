// Breadth-first search over adjacency lists, which take N + 2M entries where a matrix takes N * N.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <vector>

using Graph = std::vector<std::vector<int>>;  // The neighbours of each vertex.

std::vector<int> visit_ranks(const Graph& graph, int start) {
    std::vector<int> rank(graph.size(), 0);  // 0 means not visited yet.
    int visited = 0;
    std::queue<int> waiting;
    rank[start] = ++visited;
    waiting.push(start);
    while (!waiting.empty()) {
        const int vertex = waiting.front();
        waiting.pop();
        for (const int next : graph[vertex]) {
            if (rank[next] != 0) continue;
            // A vertex is marked as it enters the queue, so it cannot enter twice.
            rank[next] = ++visited;
            waiting.push(next);
        }
    }
    return rank;
}

int main() {
    int n, m, start;
    std::scanf("%d %d %d", &n, &m, &start);
    Graph graph(n + 1);
    for (int i = 0; i < m; ++i) {
        int u, v;
        std::scanf("%d %d", &u, &v);
        graph[u].push_back(v);
        graph[v].push_back(u);
    }
    for (std::vector<int>& neighbours : graph) std::sort(neighbours.begin(), neighbours.end());

    const std::vector<int> rank = visit_ranks(graph, start);
    for (int vertex = 1; vertex <= n; ++vertex) std::printf("%d\n", rank[vertex]);
}
