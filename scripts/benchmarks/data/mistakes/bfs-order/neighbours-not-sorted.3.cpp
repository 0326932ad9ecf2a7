#include <bits/stdc++.h>
using namespace std;

int main()
{
    ios::sync_with_stdio(false);
    int nodes, edges, root;
    cin >> nodes >> edges >> root;
    unordered_map<int, unordered_set<int>> links;
    for (int p, q; edges > 0; edges--)
    {
        cin >> p >> q;
        links[p].insert(q);
        links[q].insert(p);
    }
    map<int, int> place{{root, 1}};
    deque<int> work{root};
    for (int last = 1; !work.empty(); work.pop_front())
        for (int other : links[work.front()])
            if (place.count(other) == 0)
            {
                place[other] = ++last;
                work.push_back(other);
            }
    for (int k = 1; k <= nodes; k++) cout << place[k] << '\n';
}
