#include <iostream>
#include <queue>
#include <string>

int shortest(std::string all, int width) {
  int total = all.size(), level = 0;
  std::queue<int> waiting;
  waiting.push(0);
  all[0] = '0';
  auto visit = [&](int p) {
    if (all[p] == '1') { all[p] = '0'; waiting.push(p); }
  };
  for (; !waiting.empty(); level++) {
    for (int k = waiting.size(); k--;) {
      int p = waiting.front();
      waiting.pop();
      if (p == total - 1) return level;
      if (p % width > 0) visit(p - 1);
      if (p >= width) visit(p - width);
      if (p % width < width - 1) visit(p + 1);
      if (p + width < total) visit(p + width);
    }
  }
  return -1;
}

int main() {
  int height, width;
  std::string all, row;
  std::cin >> height >> width;
  while (std::cin >> row) all += row;
  std::cout << shortest(all, width) << std::endl;
}
