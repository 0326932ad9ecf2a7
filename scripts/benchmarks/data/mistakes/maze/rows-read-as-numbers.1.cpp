#include <iostream>
#include <queue>
using namespace std;

int arr[100][100];
bool check[100][100];
int px[4] = {1, -1, 0, 0};
int py[4] = {0, 0, 1, -1};

int main() {
	int n, m;
	cin >> n >> m;
	for (int i = 0; i < n; i++) {
		for (int j = 0; j < m; j++) {
			cin >> arr[i][j];
		}
	}
	queue<pair<int, int>> que;
	que.push({0, 0});
	check[0][0] = true;
	while (que.size() != 0) {
		int a = que.front().first;
		int b = que.front().second;
		que.pop();
		for (int t = 0; t < 4; t++) {
			int c = a + px[t], d = b + py[t];
			if (c >= 0 && d >= 0 && c < n && d < m && !check[c][d] && arr[c][d] == 1) {
				check[c][d] = true;
				arr[c][d] = arr[a][b] + 1;
				que.push({c, d});
			}
		}
	}
	cout << arr[n - 1][m - 1];
}
