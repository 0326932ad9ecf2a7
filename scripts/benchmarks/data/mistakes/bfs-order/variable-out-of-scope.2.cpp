#include <cstdio>
#include <map>
#include <set>
#include <list>

int main()
{
  int total, count, root;
  scanf("%d %d %d", &total, &count, &root);
  std::map<int, std::set<int>> ways;
  for (int k = 0; k < count; k++) {
    int left, right;
    scanf("%d %d", &left, &right);
    ways[left].insert(right);
    ways[right].insert(left);
  }
  std::map<int, int> ticket = {{root, 1}};
  std::list<int> row = {root};
  for (int issued = 1; !row.empty(); row.pop_front())
    for (int p : ways[row.front()])
      if (ticket[p] == 0) {
        ticket[p] = ++issued;
        row.push_back(p);
      }
  for (k = 1; k <= total; k++) printf("%d\n", ticket[k]);
}
