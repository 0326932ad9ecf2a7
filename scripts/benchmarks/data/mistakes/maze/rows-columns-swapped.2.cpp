#include <cstdio>
#include <list>

int field[103][103], len[103][103];

int main() {
  int width, height;
  scanf("%d %d", &width, &height);
  for (int r = 1; r <= height; r++)
    for (int c = 1; c <= width; c++) scanf("%1d", &field[r][c]);
  int off[5] = {0, 1, 0, -1, 0};
  std::list<int> open;
  open.push_back(1001);
  len[1][1] = 1;
  while (!open.empty()) {
    int r = open.front() / 1000, c = open.front() % 1000;
    open.pop_front();
    for (int k = 0; k < 4; k++) {
      int r2 = r + off[k], c2 = c + off[k + 1];
      if (!field[r2][c2] || len[r2][c2]) continue;
      len[r2][c2] = len[r][c] + 1;
      open.push_back(r2 * 1000 + c2);
    }
  }
  printf("%d", len[height][width]);
}
