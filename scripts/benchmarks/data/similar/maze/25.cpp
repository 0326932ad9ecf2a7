#include <array>
#include <deque>
#include <iostream>
#include <string>
#include <vector>

namespace {

// The maze is flattened, with a frame of walls round it.
std::string read_framed(int n, int m) {
  std::string flat(m + 2, '0');
  for (int i = 0; i != n; ++i) {
    std::string line;
    std::cin >> line;
    flat += "0" + line + "0";
  }
  return flat + std::string(m + 2, '0');
}

int search(const std::string& flat, int stride, int from, int to) {
  const std::array<int, 4> offsets{1, stride, -1, -stride};
  std::vector<int> cells(flat.size());
  std::deque<int> open{from};
  cells[from] = 1;
  for (; !open.empty(); open.pop_front()) {
    const int at = open.front();
    for (const int offset : offsets) {
      if (const int next = at + offset; flat[next] == '1' && cells[next] == 0) {
        cells[next] = cells[at] + 1;
        open.push_back(next);
      }
    }
  }
  return cells[to];
}

}  // namespace

int main() {
  int n{}, m{};
  std::cin >> n >> m;
  const int stride = m + 2;
  std::cout << search(read_framed(n, m), stride, stride + 1, n * stride + m) << '\n';
}
