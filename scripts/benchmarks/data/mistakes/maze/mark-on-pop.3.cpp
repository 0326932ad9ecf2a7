#include <bits/stdc++.h>
using namespace std;
typedef pair<int, int> pii;

int main() {
  int h, w;
  cin >> h >> w;
  vector<string> rows(h);
  for (string &s : rows) cin >> s;
  vector<pii> moves = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};
  set<pii> done;
  queue<pii> frontier;
  frontier.push({0, 0});
  int length = 0;
  while (!done.count({h - 1, w - 1})) {
    length++;
    int amount = frontier.size();
    while (amount--) {
      pii here = frontier.front();
      frontier.pop();
      done.insert(here);
      for (pii mv : moves) {
        int a = here.first + mv.first, b = here.second + mv.second;
        if (min(a, b) < 0 || a >= h || b >= w) continue;
        if (rows[a][b] == '0' || done.count({a, b})) continue;
        frontier.push({a, b});
      }
    }
  }
  cout << length << '\n';
}
