#include <iostream>
#include <queue>
using namespace std;

int N, M;
char maze[120][120];
int cnt[120][120];
int dx[] = {0, 0, -1, 1};
int dy[] = {-1, 1, 0, 0};

void bfs() {
    queue<pair<int, int> > q;
    q.push(make_pair(0, 0));
    cnt[0][0] = 1;
    while (!q.empty()) {
        pair<int, int> cur = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int y = cur.first + dy[d];
            int x = cur.second + dx[d];
            if (x >= 0 && x < N && y >= 0 && y < M && maze[y][x] == '1' && cnt[y][x] == 0) {
                cnt[y][x] = cnt[cur.first][cur.second] + 1;
                q.push(make_pair(y, x));
            }
        }
    }
}

int main() {
    cin >> N >> M;
    for (int i = 0; i < N; i++) cin >> maze[i];
    bfs();
    cout << cnt[N - 1][M - 1] << '\n';
}
