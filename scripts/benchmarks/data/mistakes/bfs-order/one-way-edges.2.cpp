#include <stdio.h>
#include <set>
#include <list>
std::set<int> next_to[100005];
int number[100005];

void search(int start) {
  std::list<int> waiting(1, start);
  int given = 1;
  number[start] = given;
  while (!waiting.empty()) {
    std::set<int>& s = next_to[waiting.front()];
    waiting.pop_front();
    for (std::set<int>::iterator it = s.begin(); it != s.end(); ++it) {
      if (number[*it] != 0) continue;
      number[*it] = ++given;
      waiting.push_back(*it);
    }
  }
}
int main() {
  int V, E, R, from, to;
  scanf("%d %d %d", &V, &E, &R);
  for (int e = 0; e < E; e++) {
    scanf("%d %d", &from, &to);
    next_to[from].insert(to);
  }
  search(R);
  for (int v = 1; v <= V; v++) printf("%d\n", number[v]);
}
