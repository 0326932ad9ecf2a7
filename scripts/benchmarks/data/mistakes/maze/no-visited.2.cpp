#include <cstdio>
#include <vector>
using namespace std;

char t[100][101];
int vx[4] = {0, 1, 0, -1}, vy[4] = {1, 0, -1, 0};

int main() {
	int p, q;
	scanf("%d %d", &p, &q);
	for (int i = 0; i < p; i++) scanf("%s", t[i]);
	vector<int> cur(1, 0);
	for (int turn = 1;; turn++) {
		vector<int> after;
		for (int id : cur) {
			if (id == p * q - 1) {
				printf("%d", turn);
				return 0;
			}
			for (int z = 0; z < 4; z++) {
				int y = id / q + vy[z], x = id % q + vx[z];
				if (y > -1 && y < p && x > -1 && x < q && t[y][x] == '1')
					after.push_back(y * q + x);
			}
		}
		cur.swap(after);
	}
}
