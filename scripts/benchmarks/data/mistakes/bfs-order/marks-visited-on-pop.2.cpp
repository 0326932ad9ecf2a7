#include <iostream>
#include <map>
#include <set>
#include <deque>
#include <vector>
using namespace std;

int main() {
  int size, lines, origin;
  cin >> size >> lines >> origin;
  map<int, set<int>> friends;
  int l, r;
  while (cin >> l >> r) { friends[l].insert(r); friends[r].insert(l); }
  set<int> finished;
  vector<int> ranks(size + 1);
  deque<int> dq(1, origin);
  for (int tick = 1; !dq.empty(); tick++) {
    int me = dq[0];
    dq.pop_front();
    finished.insert(me);
    ranks[me] = tick;
    for (int f : friends[me]) {
      if (finished.find(f) == finished.end()) dq.push_back(f);
    }
  }
  for (int id = 1; id <= size; id++) cout << ranks[id] << '\n';
}
