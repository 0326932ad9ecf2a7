#include <iostream>
#include <vector>
#include <queue>
#include <algorithm>
using namespace std;
vector<int> tree[100001];
int visit_no[100001];

void bfs(int s) {
    for (int i = 1; i <= n; i++) sort(tree[i].begin(), tree[i].end());
    queue<int> q;
    q.push(s);
    int c = 1;
    visit_no[s] = 1;
    while (!q.empty()) {
        int a = q.front(); q.pop();
        for (int b : tree[a]) if (visit_no[b] == 0) { visit_no[b] = ++c; q.push(b); }
    }
}
int main() {
    int n, m, r, a, b;
    cin >> n >> m >> r;
    while (m--) { cin >> a >> b; tree[a].push_back(b); tree[b].push_back(a); }
    bfs(r);
    for (int i = 1; i <= n; i++) cout << visit_no[i] << "\n";
}
