#include <cstdio>
#include <deque>
using namespace std;

int ok[102][102], res[102][102];

int main()
{
	int r, c;
	scanf("%d%d", &r, &c);
	for (int i = 1; i <= r; i++)
		for (int j = 1; j <= c; j++) scanf("%1d", &ok[i][j]);
	deque<pair<int, int>> d;
	d.push_back({1, 1});
	res[1][1] = 1;
	while (!d.empty())
	{
		int i = d[0].first, j = d[0].second;
		d.pop_front();
		ok[i][j] = 0;
		int k = res[i][j] + 1;
		if (ok[i][j + 1]) { if (!res[i][j + 1]) res[i][j + 1] = k; d.push_back({i, j + 1}); }
		if (ok[i + 1][j]) { if (!res[i + 1][j]) res[i + 1][j] = k; d.push_back({i + 1, j}); }
		if (ok[i][j - 1]) { if (!res[i][j - 1]) res[i][j - 1] = k; d.push_back({i, j - 1}); }
		if (ok[i - 1][j]) { if (!res[i - 1][j]) res[i - 1][j] = k; d.push_back({i - 1, j}); }
	}
	printf("%d\n", res[r][c]);
}
