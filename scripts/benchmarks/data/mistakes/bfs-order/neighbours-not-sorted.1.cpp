#include <iostream>
#include <vector>
#include <queue>
using namespace std;
vector<int> graph[100001];
int visited[100001];

int main() {
    int n, m, r;
    cin >> n >> m >> r;
    for (int i = 0; i < m; i++) {
        int u, v;
        cin >> u >> v;
        graph[u].push_back(v);
        graph[v].push_back(u);
    }
    queue<int> q;
    int cnt = 1;
    visited[r] = cnt++;
    q.push(r);
    while (!q.empty()) {
        int x = q.front();
        q.pop();
        for (int y : graph[x])
            if (!visited[y]) { visited[y] = cnt++; q.push(y); }
    }
    for (int i = 1; i <= n; i++) cout << visited[i] << "\n";
}
