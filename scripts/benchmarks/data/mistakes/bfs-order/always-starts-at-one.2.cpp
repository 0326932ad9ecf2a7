#include <algorithm>
#include <cstdio>
#include <vector>
int main() {
  int n, m, r;
  std::scanf("%d %d %d", &n, &m, &r);
  std::vector<std::vector<int> > a(n);
  for (int i = 0; i < m; ++i) {
    int u, v;
    std::scanf("%d %d", &u, &v);
    a[u - 1].push_back(v - 1);
    a[v - 1].push_back(u - 1);
  }
  std::vector<int> res(n, 0), buf(n, 0);
  int lo = 0, hi = 1;
  res[0] = 1;
  while (lo < hi) {
    std::vector<int>& row = a[buf[lo++]];
    std::sort(row.begin(), row.end());
    for (unsigned k = 0; k < row.size(); ++k)
      if (!res[row[k]]) { buf[hi++] = row[k]; res[row[k]] = hi; }
  }
  for (int i = 0; i < n; ++i) std::printf("%d\n", res[i]);
}
