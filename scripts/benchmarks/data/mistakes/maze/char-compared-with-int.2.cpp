#include <cstdio>
#include <queue>

char b[105][105];
bool seen[105][105];
struct S { int r, c, n; };

int main() {
  int R, C;
  scanf("%d %d", &R, &C);
  for (int r = 0; r < R; r++) scanf("%s", b[r]);
  std::queue<S> w;
  w.push({0, 0, 1});
  while (w.size() > 0) {
    S s = w.front();
    w.pop();
    if (s.r < 0 || s.c < 0 || s.r >= R || s.c >= C) continue;
    if (b[s.r][s.c] == 0 || seen[s.r][s.c]) continue;
    seen[s.r][s.c] = true;
    if (s.r + 1 == R && s.c + 1 == C) printf("%d\n", s.n);
    w.push({s.r - 1, s.c, s.n + 1});
    w.push({s.r, s.c + 1, s.n + 1});
    w.push({s.r + 1, s.c, s.n + 1});
    w.push({s.r, s.c - 1, s.n + 1});
  }
}
