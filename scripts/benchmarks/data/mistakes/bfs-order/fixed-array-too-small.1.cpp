#include <cstdio>
#include <queue>
#include <vector>
#include <algorithm>
using namespace std;
#define SZ 10001
vector<int> edge[SZ];
int ord[SZ];
queue<int> q;

int main(void) {
    int n, m, r, u, v, idx = 0;
    scanf("%d %d %d", &n, &m, &r);
    for (int i = 0; i < m; i++) {
        scanf("%d %d", &u, &v);
        edge[u].push_back(v);
        edge[v].push_back(u);
    }
    for (int i = 1; i <= n; i++) sort(edge[i].begin(), edge[i].end());
    ord[r] = ++idx;
    for (q.push(r); !q.empty(); q.pop())
        for (auto w : edge[q.front()])
            if (!ord[w]) { ord[w] = ++idx; q.push(w); }
    for (int i = 1; i <= n; i++) printf("%d\n", ord[i]);
}
