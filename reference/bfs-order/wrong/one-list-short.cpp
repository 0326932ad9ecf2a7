// expect: RE only in limits, mixed
// Has 100,000 lists, numbered from 0, so there is none for vertex 100,000.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <vector>

int main() {
    int n, m, r;
    std::scanf("%d %d %d", &n, &m, &r);
    std::vector<std::vector<int>> graph(100000);
    for (int i = 0; i < m; ++i) {
        int u, v;
        std::scanf("%d %d", &u, &v);
        graph.at(u).push_back(v);
        graph.at(v).push_back(u);
    }
    for (int i = 1; i <= n; ++i) std::sort(graph.at(i).begin(), graph.at(i).end());
    std::vector<int> rank(n + 1);
    std::queue<int> waiting;
    int count = 0;
    rank[r] = ++count;
    waiting.push(r);
    while (!waiting.empty()) {
        int vertex = waiting.front();
        waiting.pop();
        for (int next : graph.at(vertex)) {
            if (rank[next]) continue;
            rank[next] = ++count;
            waiting.push(next);
        }
    }
    for (int i = 1; i <= n; ++i) std::printf("%d\n", rank[i]);
}
