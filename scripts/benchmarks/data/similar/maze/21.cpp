#include <iostream>
#include <queue>
#include <string>

using namespace std;

int n, m;
string board[100];
int dist[100][100];
bool vis[100][100];

int dx[4] = { 0, 1, 0, -1 };
int dy[4] = { 1, 0, -1, 0 };

int main() {
	ios_base::sync_with_stdio(false);
	cin.tie(NULL);

	cin >> n >> m;
	for (int i = 0; i < n; i++) {
		cin >> board[i];
	}

	queue<pair<int, int>> q;
	vis[0][0] = true;
	q.push({ 0, 0 });

	while (!q.empty()) {
		int x = q.front().first;
		int y = q.front().second;
		q.pop();

		for (int dir = 0; dir < 4; dir++) {
			int nx = x + dx[dir];
			int ny = y + dy[dir];

			if (nx < 0 || nx >= n || ny < 0 || ny >= m) continue;
			if (vis[nx][ny] || board[nx][ny] != '1') continue;

			q.push({ nx, ny });
			vis[nx][ny] = true;
			dist[nx][ny] = dist[x][y] + 1;
		}
	}

	cout << dist[n - 1][m - 1] + 1; // 시작 칸 포함
	return 0;
}
