// Plain cin and endl, sets to keep the neighbours in order, and marking on leaving the queue.
#include <iostream>
#include <queue>
#include <set>
using namespace std;

set<int> graph[100001];
int order[100001];

int main() {
    int n, m, r;
    cin >> n >> m >> r;
    while (m--) {
        int u, v;
        cin >> u >> v;
        graph[u].insert(v);
        graph[v].insert(u);
    }
    queue<int> q;
    q.push(r);
    int count = 0;
    while (!q.empty()) {
        int x = q.front();
        q.pop();
        if (order[x]) continue;
        order[x] = ++count;
        for (int y : graph[x]) q.push(y);
    }
    for (int i = 1; i <= n; i++) cout << order[i] << endl;
}
