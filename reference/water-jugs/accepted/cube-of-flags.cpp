// Plain cin, an int for every triple of amounts (31 MiB), and marking on leaving the queue.
#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    vector<int> limit(3), answer;
    cin >> limit[0] >> limit[1] >> limit[2];
    vector<vector<vector<int>>> visited(201, vector<vector<int>>(201, vector<int>(201)));
    queue<vector<int>> q;
    q.push({0, 0, limit[2]});
    while (!q.empty()) {
        vector<int> now = q.front();
        q.pop();
        if (visited[now[0]][now[1]][now[2]]++) continue;
        if (now[0] == 0) answer.push_back(now[2]);
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j < 3; j++) {
                if (i == j) continue;
                vector<int> next = now;
                next[j] = min(limit[j], now[i] + now[j]);
                next[i] = now[i] + now[j] - next[j];
                q.push(next);
            }
        }
    }
    sort(answer.begin(), answer.end());
    for (int amount : answer) cout << amount << " ";
    cout << endl;
}
