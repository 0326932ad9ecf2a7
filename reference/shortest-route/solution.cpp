// Breadth-first search that remembers where it came from, then follows that trail backwards.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <vector>

using Graph = std::vector<std::vector<int>>;  // For each town, its neighbours.

constexpr int unseen = 0;  // No town has this number.

// The towns from start to goal, or none if there is no route.
std::vector<int> shortest_route(const Graph& graph, int start, int goal) {
    std::vector<int> parent(graph.size(), unseen);
    std::queue<int> waiting;
    parent[start] = start;
    waiting.push(start);
    while (!waiting.empty()) {
        const int town = waiting.front();
        waiting.pop();
        for (const int next : graph[town]) {
            // The first arrival is by a shortest route, so a parent is never replaced.
            if (parent[next] != unseen) continue;
            parent[next] = town;
            waiting.push(next);
        }
    }
    if (parent[goal] == unseen) return {};

    std::vector<int> route = {goal};
    while (route.back() != start) route.push_back(parent[route.back()]);
    std::reverse(route.begin(), route.end());
    return route;
}

int main() {
    int towns, roads, start, goal;
    std::scanf("%d %d %d %d", &towns, &roads, &start, &goal);
    Graph graph(towns + 1);
    for (int i = 0; i < roads; ++i) {
        int u, v;
        std::scanf("%d %d", &u, &v);
        graph[u].push_back(v);
        graph[v].push_back(u);
    }

    const std::vector<int> route = shortest_route(graph, start, goal);
    if (route.empty()) {
        std::puts("-1");
    } else {
        std::printf("%zu\n", route.size());
        for (const int town : route) std::printf("%d%c", town, town == goal ? '\n' : ' ');
    }
}
