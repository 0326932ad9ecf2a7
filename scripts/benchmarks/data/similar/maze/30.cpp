#include <iostream>
#include <algorithm>
#include <queue>
using namespace std;

int n, m; // 세로, 가로
int map_[101][101] = { 0, };
int check[101][101] = { 0, };
int dx[4] = { 1, -1, 0, 0 };
int dy[4] = { 0, 0, 1, -1 };
queue<pair<int, int>> q;

void input() {
	cin >> n >> m;
	for (int i = 0; i < n; i++) {
		string str;
		cin >> str;
		for (int j = 0; j < str.length(); j++)
			map_[i][j] = str[j] - 48;
	}
}

void bfs(int a, int b) {
	check[a][b] = 1;
	q.push(make_pair(a, b));
	while (!q.empty()) { // 큐가 빌 때까지
		a = q.front().first;
		b = q.front().second;
		q.pop();
		for (int i = 0; i < 4; i++) { // 네 방향 확인
			int na = a + dy[i];
			int nb = b + dx[i];
			if (na < 0 || nb < 0 || na > n - 1 || nb > m - 1)
				continue;
			else if (map_[na][nb] == 1 && check[na][nb] == 0) {
				q.push(make_pair(na, nb));
				check[na][nb] = check[a][b] + 1; // 이전 칸 + 1
			}
		}
	}
}

void output() {
	cout << check[n - 1][m - 1] << "\n";
}

int main() {
	input();
	bfs(0, 0);
	output();
}
