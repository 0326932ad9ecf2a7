// expect: MLE only in large
// Keeps a whole route for each town: 20 GB when the towns form one line.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

int main() {
    int n, m, s, t;
    scanf("%d %d %d %d", &n, &m, &s, &t);
    vector<vector<int>> graph(n + 1);
    for (int i = 0; i < m; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        graph[u].push_back(v);
        graph[v].push_back(u);
    }
    vector<vector<int>> route(n + 1);
    vector<bool> seen(n + 1);
    queue<int> waiting;
    seen[s] = true;
    route[s] = {s};
    waiting.push(s);
    while (!waiting.empty()) {
        int town = waiting.front();
        waiting.pop();
        for (int next : graph[town]) {
            if (seen[next]) continue;
            seen[next] = true;
            route[next] = route[town];
            route[next].push_back(next);
            waiting.push(next);
        }
    }
    if (!seen[t]) {
        puts("-1");
        return 0;
    }
    printf("%zu\n", route[t].size());
    for (int town : route[t]) printf("%d ", town);
}
