#include <iostream>
#include <queue>
using namespace std;

int main() {
    int a, b;
    cin >> a >> b;
    queue<pair<int, int>> q;
    q.push({a, 1});
    while (!q.empty()) {
        int now = q.front().first;
        int cnt = q.front().second;
        q.pop();
        if (now == b) {
            cout << cnt << endl;
            return 0;
        }
        if (now * 2 <= b) q.push({now * 2, cnt + 1});
        if (now * 10 + 1 <= b) q.push({now * 10 + 1, cnt + 1});
    }
    cout << -1 << endl;
    return 0;
}
