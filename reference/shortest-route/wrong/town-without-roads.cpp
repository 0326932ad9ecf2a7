// expect: RE only in unreachable, one-town, mixed, memory
// Looks a town up in a map with at(), which throws if no road touches that town.
#include <cstdio>
#include <map>
#include <queue>
#include <vector>
using namespace std;

int main() {
    int n, m, s, t;
    scanf("%d %d %d %d", &n, &m, &s, &t);
    map<int, vector<int>> graph;
    for (int i = 0; i < m; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        graph[u].push_back(v);
        graph[v].push_back(u);
    }
    vector<int> parent(n + 1);
    vector<bool> seen(n + 1);
    queue<int> waiting;
    seen[s] = true;
    waiting.push(s);
    while (!waiting.empty()) {
        int town = waiting.front();
        waiting.pop();
        for (int next : graph.at(town)) {
            if (seen[next]) continue;
            seen[next] = true;
            parent[next] = town;
            waiting.push(next);
        }
    }
    if (!seen[t]) {
        puts("-1");
        return 0;
    }
    vector<int> route;
    for (int town = t; town != 0; town = parent[town]) route.push_back(town);
    printf("%zu\n", route.size());
    for (int i = route.size() - 1; i >= 0; i--) printf("%d ", route[i]);
}
