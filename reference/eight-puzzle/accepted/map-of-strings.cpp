// Contest habits: one header for everything, and a std::map from strings, searched often.
#include <bits/stdc++.h>
using namespace std;

int dx[] = {0, 0, 1, -1};
int dy[] = {1, -1, 0, 0};

int main() {
    string start;
    for (int i = 0; i < 9; i++) {
        int x;
        cin >> x;
        start += to_string(x);
    }
    map<string, int> dist;
    queue<string> q;
    dist[start] = 0;
    q.push(start);
    while (!q.empty()) {
        string now = q.front();
        q.pop();
        if (now == "123456780") {
            cout << dist[now] << endl;
            return 0;
        }
        int zero = now.find('0');
        for (int d = 0; d < 4; d++) {
            int x = zero / 3 + dx[d], y = zero % 3 + dy[d];
            if (x < 0 || x > 2 || y < 0 || y > 2) continue;
            string next = now;
            swap(next[zero], next[x * 3 + y]);
            if (dist.count(next)) continue;
            dist[next] = dist[now] + 1;
            q.push(next);
        }
    }
    cout << -1 << endl;
}
