#include <algorithm>
#include <cstdio>

int Y, X;
char pic[128][128];

int walk(int y, int x)
{
	if (pic[y][x] != '1') return 99999;
	if (y == Y && x == X) return 1;
	pic[y][x] = '*';
	int up = walk(y - 1, x);
	int down = walk(y + 1, x);
	int left = walk(y, x - 1);
	int right = walk(y, x + 1);
	pic[y][x] = '1';
	return std::min({up, down, left, right}) + 1;
}

int main()
{
	scanf("%d %d", &Y, &X);
	for (int y = 1; y <= Y; y++) scanf("%s", &pic[y][1]);
	printf("%d\n", walk(1, 1));
}
