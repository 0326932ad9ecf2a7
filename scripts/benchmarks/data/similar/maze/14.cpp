#include <iostream>
#include <queue>
#include <cstdio>

using namespace std;

int miro[102][102];
int visited[102][102];
int n, m;

int main() {
	int xx[4] = { 1,-1,0,0 };
	int yy[4] = { 0,0,1,-1 };
	queue<int> qx;
	queue<int> qy;

	scanf("%d %d", &n, &m);

	for (int i = 1; i <= n; i++) {
		for (int j = 1; j <= m; j++) {
			scanf("%1d", &miro[i][j]);
		}
	}

	qx.push(1);
	qy.push(1);
	visited[1][1] = 1;

	while (!qx.empty()) {
		int x = qx.front();
		int y = qy.front();
		qx.pop();
		qy.pop();
		//printf("%d %d\n", x, y);
		for (int k = 0; k < 4; k++) {
			if (miro[x + xx[k]][y + yy[k]] == 1 && visited[x + xx[k]][y + yy[k]] == 0) {
				visited[x + xx[k]][y + yy[k]] = visited[x][y] + 1;
				qx.push(x + xx[k]);
				qy.push(y + yy[k]);
			}
		}
	}

	printf("%d", visited[n][m]);
}
