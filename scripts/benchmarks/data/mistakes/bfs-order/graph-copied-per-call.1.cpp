#include <bits/stdc++.h>
using namespace std;
typedef vector<vector<int>> Graph;
int stamp[100003], clk;
queue<int> Q;

void expand(Graph g, int at) {
  sort(g[at].begin(), g[at].end());
  for (int to : g[at])
    if (stamp[to] == 0) { stamp[to] = ++clk; Q.push(to); }
}

int main() {
  ios::sync_with_stdio(0);
  int n, m, r;
  cin >> n >> m >> r;
  Graph g(n + 1);
  for (int i = 0, a, b; i < m && cin >> a >> b; i++) g[a].push_back(b), g[b].push_back(a);
  stamp[r] = ++clk;
  Q.push(r);
  while (!Q.empty()) {
    expand(g, Q.front());
    Q.pop();
  }
  for (int i = 1; i <= n; i++) cout << stamp[i] << "\n";
}
