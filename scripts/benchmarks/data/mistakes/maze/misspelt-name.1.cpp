#include <iostream>
#include <queue>
using namespace std;

char room[101][101];
int visited[101][101];
int dy[4] = {0, 0, 1, -1}, dx[4] = {1, -1, 0, 0};

int main() {
	int n, m;
	cin >> n >> m;
	for (int i = 0; i < n; i++) cin >> room[i];
	queue<pair<int, int>> q;
	q.push({0, 0});
	visited[0][0] = 1;
	while (q.size()) {
		auto [y, x] = q.front(); q.pop();
		for (int i = 0; i < 4; i++) {
			int ty = y + dy[i], tx = x + dx[i];
			if (ty < 0 || ty >= n || tx < 0 || tx >= m || room[ty][tx] == '0') continue;
			if (visited[ty][tx]) continue;
			visited[ty][tx] = visted[y][x] + 1;
			q.push({ty, tx});
		}
	}
	cout << visited[n - 1][m - 1] << "\n";
}
