#include <bits/stdc++.h>
using namespace std;
set<int> nb[100001];
bitset<100001> seen;
int out[100001];

int main() {
    int n, m, r;
    cin >> n >> m >> r;
    for (int i = 1; i <= m; i++) {
        int u, w;
        cin >> u >> w;
        nb[u].insert(w);
        nb[w].insert(u);
    }
    deque<int> d;
    d.push_back(r);
    int step = 0;
    while (d.size()) {
        int u = d.front();
        d.pop_front();
        out[u] = ++step;
        for (int w : nb[u])
            if (!seen[w]) { seen[w] = 1; d.push_back(w); }
    }
    for (int i = 1; i <= n; i++) cout << out[i] << "\n";
}
