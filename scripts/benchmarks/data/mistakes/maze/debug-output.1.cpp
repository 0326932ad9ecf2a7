#include <bits/stdc++.h>
using namespace std;

int main() {
  int n, m;
  cin >> n >> m;
  vector<string> s(n);
  for (int i = 0; i < n; i++) cin >> s[i];
  vector<vector<int>> table(n, vector<int>(m));
  queue<pair<int, int>> q;
  auto reach = [&](int i, int j, int k) {
    if (i < 0 || j < 0 || i >= n || j >= m || s[i][j] == '0' || table[i][j]) return;
    table[i][j] = k;
    q.push({i, j});
  };
  reach(0, 0, 1);
  while (!q.empty()) {
    auto [i, j] = q.front();
    q.pop();
    int k = table[i][j] + 1;
    reach(i + 1, j, k); reach(i, j + 1, k);
    reach(i - 1, j, k); reach(i, j - 1, k);
  }
  for (auto &row : table) {
    for (int v : row) cout << v << ' ';
    cout << '\n';
  }
  cout << table[n - 1][m - 1] << '\n';
}
