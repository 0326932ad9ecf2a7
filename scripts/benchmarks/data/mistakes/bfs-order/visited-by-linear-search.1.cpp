#include <iostream>
#include <vector>
#include <algorithm>
using namespace std;
vector<int> conn[100100], history;
int pos[100100];

bool already(int x) {
    for (int i = 0; i < history.size(); i++)
        if (history[i] == x) return true;
    return false;
}
int main() {
    int n, m, r;
    cin >> n >> m >> r;
    for (int i = 0; i < m; i++) {
        int x, y; cin >> x >> y;
        conn[x].push_back(y); conn[y].push_back(x);
    }
    history.push_back(r);
    for (int i = 0; i < history.size(); i++) {
        int h = history[i];
        pos[h] = i + 1;
        sort(conn[h].begin(), conn[h].end());
        for (int y : conn[h]) if (!already(y)) history.push_back(y);
    }
    for (int i = 1; i <= n; i++) cout << pos[i] << "\n";
}
