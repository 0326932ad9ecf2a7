#include <cstdio>
char s[104][104];
int q[11000], d[11000], n, m, f, b;
void go(int y, int x, int c) {
  if (s[y][x] != '1') return;
  s[y][x] = 0;
  d[b] = c;
  q[b++] = y * 128 + x;
}
int main() {
  scanf("%d%d", &n, &m);
  for (int i = 1; i <= n; i++) scanf("%s", s[i] + 1);
  for (go(1, 1, 1);; f++) {
    int y = q[f] / 128, x = q[f] % 128, c = d[f] + 1;
    if (y == n && x == m) break;
    go(y + 1, x, c), go(y - 1, x, c), go(y, x + 1, c), go(y, x - 1, c);
  }
  printf("%d", d[f]);
}
