// Dijkstra's algorithm from T, then downhill from S. It often picks another of the shortest routes.
#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

int main() {
    int n, m, s, t;
    std::scanf("%d %d %d %d", &n, &m, &s, &t);
    std::vector<std::vector<int>> graph(n + 1);
    for (int u, v; m-- > 0;) {
        std::scanf("%d %d", &u, &v);
        graph[u].push_back(v);
        graph[v].push_back(u);
    }
    std::vector<int> distance(n + 1, n);
    std::priority_queue<std::pair<int, int>> nearest;
    distance[t] = 0;
    nearest.push({0, t});
    while (!nearest.empty()) {
        const int town = nearest.top().second;
        nearest.pop();
        for (int next : graph[town]) {
            if (distance[next] <= distance[town] + 1) continue;
            distance[next] = distance[town] + 1;
            nearest.push({-distance[next], next});
        }
    }
    if (distance[s] == n) {
        std::puts("-1");
        return 0;
    }
    std::printf("%d\n%d", distance[s] + 1, s);
    while (s != t) {
        int closer = 0;
        for (int next : graph[s])
            if (distance[next] < distance[s]) closer = next;
        s = closer;
        std::printf(" %d", s);
    }
}
