#include <iostream>
#include <queue>
#include <cstring>
using namespace std;

class Pos {
public:
	int x, y;
	Pos(int x, int y) {
		this->x = x;
		this->y = y;
	}
};

int N, M;
char arr[101][101];
int cnt[101][101];
int dx[4] = { -1,0,1,0 };
int dy[4] = { 0,-1,0,1 };

bool canGo(int x, int y) {
	return (x >= 0 && x < M) && (y >= 0 && y < N) && arr[y][x] == '1' && cnt[y][x] == 0;
}

void BFS(Pos start) {
	queue<Pos> q;
	q.push(start);
	cnt[start.y][start.x] = 1;
	while (!q.empty()) {
		Pos cur = q.front();
		q.pop();
		for (int i = 0; i < 4; i++) {
			Pos next(cur.x + dx[i], cur.y + dy[i]);
			if (canGo(next.x, next.y)) {
				cnt[next.y][next.x] = cnt[cur.y][cur.x] + 1;
				q.push(next);
			}
		}
	}
}

int main(void) {
	memset(cnt, 0, sizeof(cnt));
	cin >> N >> M;
	for (int i = 0; i < N; i++)
		cin >> arr[i];
	BFS(Pos(0, 0));
	/*
	for (int i = 0; i < N; i++) {
		for (int j = 0; j < M; j++) cout << cnt[i][j] << " ";
		cout << endl;
	}
	*/
	cout << cnt[N - 1][M - 1] << endl;
	return 0;
}
