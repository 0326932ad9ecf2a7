// 미로 탐색
#define _CRT_SECURE_NO_WARNINGS
#include <cstdio>
#include <queue>
#define MAX 101
using namespace std;

struct Node {
	int y, x, cnt;
};

int n, m;
int arr[MAX][MAX];
bool check[MAX][MAX]; // 방문 여부
int dy[] = { -1, 0, 1, 0 }; // 상 우 하 좌
int dx[] = { 0, 1, 0, -1 };

int BFS() {
	queue<Node> q;
	q.push({ 0, 0, 1 });
	check[0][0] = true;
	while (!q.empty()) {
		Node now = q.front();
		q.pop();
		// 도착하면 종료
		if (now.y == n - 1 && now.x == m - 1)
			return now.cnt;
		for (int i = 0; i < 4; i++) {
			int ny = now.y + dy[i];
			int nx = now.x + dx[i];
			if (ny < 0 || nx < 0 || ny >= n || nx >= m)
				continue;
			if (check[ny][nx] || arr[ny][nx] == 0)
				continue;
			check[ny][nx] = true;
			q.push({ ny, nx, now.cnt + 1 });
		}
	}
	return -1;
}

int main() {
	scanf("%d %d", &n, &m);
	for (int i = 0; i < n; i++) {
		for (int j = 0; j < m; j++) {
			scanf("%1d", &arr[i][j]);
		}
	}
	printf("%d\n", BFS());
	return 0;
}
