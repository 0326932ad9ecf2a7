#include <iostream>
#include <vector>
#include <queue>
#include <algorithm>
using namespace std;

int main() {
    int n, m, start;
    cin >> n >> m >> start;
    vector<vector<int>> list(n);
    vector<int> answer(n);
    for (int i = 0; i < m; i++) {
        int a, b;
        cin >> a >> b;
        list[a].push_back(b);
        list[b].push_back(a);
    }
    int k = 1;
    queue<int> que;
    que.push(start);
    answer[start] = k;
    while (!que.empty()) {
        int node = que.front();
        que.pop();
        sort(list[node].begin(), list[node].end());
        for (int c : list[node])
            if (answer[c] == 0) { k++; answer[c] = k; que.push(c); }
    }
    for (int i = 1; i <= n; i++) cout << answer[i] << "\n";
}
