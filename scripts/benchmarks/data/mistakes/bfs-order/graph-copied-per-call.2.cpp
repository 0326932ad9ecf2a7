#include <cstdio>
#include <map>
#include <set>
#include <vector>
using namespace std;

set<int> neighboursOf(int key, map<int, set<int> > table)
{
    return table[key];
}

int main()
{
    map<int, set<int> > table;
    int N, M, R, p, q;
    scanf("%d %d %d", &N, &M, &R);
    while (scanf("%d %d", &p, &q) == 2) { table[p].insert(q); table[q].insert(p); }
    vector<int> no(N + 1, 0), trail;
    trail.push_back(R);
    no[R] = 1;
    size_t done = 0;
    while (done < trail.size())
    {
        set<int> nb = neighboursOf(trail[done++], table);
        for (int x : nb)
            if (no[x] == 0) { trail.push_back(x); no[x] = trail.size(); }
    }
    for (p = 1; p <= N; p++) printf("%d\n", no[p]);
    return 0;
}
