#include <iostream>
#include <algorithm>
#include <queue>
#include <vector>
using namespace std;
vector<int> adj[100002];
bool chk[100002];
int N, M, R, printed;

int main() {
    cin >> N >> M >> R;
    for (int i = 0, x, y; i < M; i++) {
        cin >> x >> y;
        adj[x].push_back(y); adj[y].push_back(x);
    }
    queue<int> Q;
    Q.push(R); chk[R] = true;
    while (!Q.empty()) {
        int now = Q.front(); Q.pop();
        cout << now << "\n";
        printed++;
        sort(adj[now].begin(), adj[now].end());
        for (int nb : adj[now]) {
            if (chk[nb]) continue;
            chk[nb] = true; Q.push(nb);
        }
    }
    for (; printed < N; printed++) cout << "0\n";
}
