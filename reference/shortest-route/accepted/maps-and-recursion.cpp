// Plain cin, maps for everything, and a recursive printer that can go 100,000 calls deep.
#include <iostream>
#include <map>
#include <queue>
#include <vector>
using namespace std;

map<int, vector<int>> roads;
map<int, int> from;

void print(int town, int count) {
    if (from[town] == -1) {
        cout << count << endl;
    } else {
        print(from[town], count + 1);
    }
    cout << town << " ";
}

int main() {
    int n, m, s, t;
    cin >> n >> m >> s >> t;
    for (int i = 0; i < m; i++) {
        int u, v;
        cin >> u >> v;
        roads[u].push_back(v);
        roads[v].push_back(u);
    }
    queue<int> q;
    q.push(s);
    from[s] = -1;
    while (!q.empty()) {
        int town = q.front();
        q.pop();
        for (int next : roads[town]) {
            if (from.count(next)) continue;
            from[next] = town;
            q.push(next);
        }
    }
    if (from.count(t)) {
        print(t, 1);
    } else {
        cout << -1;
    }
    cout << endl;
}
