#include <iostream>
#include <queue>
using namespace std;

char cell[102][102];
int step[102][102];

int main() {
	int rows, cols;
	cin >> rows >> cols;
	for (int i = 1; i <= rows; i++)
		for (int j = 1; j <= cols; j++)
			cin >> cell[i][j];
	queue<int> ys, xs;
	ys.push(1); xs.push(1);
	step[1][1] = 1;
	while (!ys.empty()) {
		int y = ys.front(), x = xs.front();
		ys.pop(); xs.pop();
		// look at the neighbours
		for (int i = y - 1; i <= y + 1; i++)
			for (int j = x - 1; j <= x + 1; j++)
				if (cell[i][j] == '1' && step[i][j] == 0) {
					step[i][j] = step[y][x] + 1;
					ys.push(i); xs.push(j);
				}
	}
	cout << step[rows][cols] << endl;
}
