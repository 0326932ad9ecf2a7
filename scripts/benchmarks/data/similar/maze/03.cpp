#include <stdio.h>

int a[110][110];
int qx[10010], qy[10010];
int head, tail;

int main()
{
	int n, m, i, j, x, y;
	scanf("%d %d", &n, &m);
	for (i = 1; i <= n; i++)
		for (j = 1; j <= m; j++)
			scanf("%1d", &a[i][j]);

	qx[0] = 1; qy[0] = 1;
	tail = 1;
	a[1][1] = 2; /* start from 2 so it is not mixed up with an open cell */
	while (head < tail)
	{
		x = qx[head];
		y = qy[head];
		head++;
		if (a[x - 1][y] == 1)
		{
			a[x - 1][y] = a[x][y] + 1;
			qx[tail] = x - 1; qy[tail] = y; tail++;
		}
		if (a[x + 1][y] == 1)
		{
			a[x + 1][y] = a[x][y] + 1;
			qx[tail] = x + 1; qy[tail] = y; tail++;
		}
		if (a[x][y - 1] == 1)
		{
			a[x][y - 1] = a[x][y] + 1;
			qx[tail] = x; qy[tail] = y - 1; tail++;
		}
		if (a[x][y + 1] == 1)
		{
			a[x][y + 1] = a[x][y] + 1;
			qx[tail] = x; qy[tail] = y + 1; tail++;
		}
	}
	printf("%d\n", a[n][m] - 1);
	return 0;
}
