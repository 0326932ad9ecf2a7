// Reads a character at a time, keeps everything in maps, and skips a repeated cell when it is popped.
#include <iostream>
#include <map>
#include <queue>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    map<pair<int, int>, char> maze;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) cin >> maze[{i, j}];
    map<pair<int, int>, int> dist;
    queue<pair<pair<int, int>, int>> q;
    q.push({{1, 1}, 1});
    while (!q.empty()) {
        auto [cell, d] = q.front();
        q.pop();
        if (maze[cell] != '1' || dist.count(cell)) continue;
        dist[cell] = d;
        auto [r, c] = cell;
        q.push({{r + 1, c}, d + 1});
        q.push({{r - 1, c}, d + 1});
        q.push({{r, c + 1}, d + 1});
        q.push({{r, c - 1}, d + 1});
    }
    cout << dist[{n, m}] << endl;
}
