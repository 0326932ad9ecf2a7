#include <iostream>
#include <queue>
#include <string>
using namespace std;
const int SIZE = 51;

string maps[SIZE];
int depth[SIZE][SIZE];

int main() {
	int N, M;
	cin >> N >> M;
	for (int i = 0; i < N; ++i) cin >> maps[i];
	int ay[] = {1, 0, -1, 0}, ax[] = {0, 1, 0, -1};
	queue<pair<int, int>> Q;
	depth[0][0] = 1;
	for (Q.push({0, 0}); !Q.empty(); Q.pop()) {
		auto f = Q.front();
		for (int dir = 0; dir < 4; ++dir) {
			int y = f.first + ay[dir], x = f.second + ax[dir];
			if (y < 0 || y >= N || x < 0 || x >= M) continue;
			if (depth[y][x] > 0 || maps[y][x] != '1') continue;
			depth[y][x] = depth[f.first][f.second] + 1;
			Q.push({y, x});
		}
	}
	cout << depth[N - 1][M - 1];
}
