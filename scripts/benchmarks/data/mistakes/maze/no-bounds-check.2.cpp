#include <cstdio>
#include <vector>

std::vector<std::vector<int>> tile;
std::vector<int> ry, rx;

void spread(int y, int x, int value)
{
	if (tile.at(y).at(x) != -1) return;
	tile.at(y).at(x) = value;
	ry.push_back(y);
	rx.push_back(x);
}

int main()
{
	int a, b;
	scanf("%d %d", &a, &b);
	tile.assign(a, std::vector<int>(b));
	for (int i = 0; i < a * b; i++)
	{
		char ch;
		scanf(" %c", &ch);
		tile[i / b][i % b] = ch == '1' ? -1 : 0;
	}
	spread(0, 0, 1);
	for (unsigned i = 0; i < ry.size(); i++)
	{
		int y = ry[i], x = rx[i], v = tile[y][x] + 1;
		spread(y, x + 1, v);
		spread(y, x - 1, v);
		spread(y + 1, x, v);
		spread(y - 1, x, v);
	}
	printf("%d\n", tile[a - 1][b - 1]);
}
