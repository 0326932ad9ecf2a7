#include <cstdio>
#include <vector>
using namespace std;

struct Solver {
	int h, w;
	char cell[101][101];
	bool used[101][101];
	struct Item { int y, x, d; };
	vector<Item> order;

	void load() {
		scanf("%d %d", &h, &w);
		for (int y = 0; y < h; ++y) scanf("%s", cell[y]);
	}

	int run() {
		const int oy[4] = { 0, 1, 0, -1 }, ox[4] = { 1, 0, -1, 0 };
		order.push_back({ 0, 0, 1 });
		used[0][0] = true;
		// the vector grows while we walk over it, so it works as a queue
		for (unsigned idx = 0; idx < order.size(); ++idx) {
			Item it = order[idx];
			if (it.y + 1 == h && it.x + 1 == w) return it.d;
			for (int k = 0; k < 4; ++k) {
				Item nx = { it.y + oy[k], it.x + ox[k], it.d + 1 };
				if (nx.y < 0 || nx.y >= h) continue;
				if (nx.x < 0 || nx.x >= w) continue;
				if (used[nx.y][nx.x] || cell[nx.y][nx.x] == '0') continue;
				used[nx.y][nx.x] = true;
				order.push_back(nx);
			}
		}
		return -1;
	}
} solver;

int main() {
	solver.load();
	printf("%d\n", solver.run());
}
