#include <iostream>
#include <queue>
#include <string>
using namespace std;

struct Point { int x; int y; };
string text[100];
int far[100][100];

int main()
{
	int a, b;
	cin >> a >> b;
	for (int i = 0; i < a; i++) cin >> text[i];
	Point around[4] = { {0, 1}, {0, -1}, {1, 0}, {-1, 0} };
	queue<Point> line;
	line.push({ 0, 0 });
	far[0][0] = 1;
	while (!line.empty())
	{
		Point me = line.front();
		for (Point o : around)
		{
			int x = me.x + o.x, y = me.y + o.y;
			bool inside = x >= 0 && x < a && y >= 0 && y < b;
			if (inside && text[x][y] == '1' && !far[x][y])
			{
				far[x][y] = far[me.x][me.y] + 1;
				line.push({ x, y });
			}
		}
	}
	cout << far[a - 1][b - 1] << endl;
}
