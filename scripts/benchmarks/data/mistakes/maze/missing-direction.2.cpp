#include <stdio.h>

int a[105][105];
int qr[10005], qc[10005], qd[10005], rear;

void add(int r, int c, int d)
{
	if (a[r][c] != 1) return;
	a[r][c] = 0;
	qr[rear] = r; qc[rear] = c; qd[rear] = d;
	rear++;
}

int main()
{
	int N, M, ans = -1;
	scanf("%d %d", &N, &M);
	for (int i = 1; i <= N; i++)
		for (int j = 1; j <= M; j++)
			scanf("%1d", &a[i][j]);
	add(1, 1, 1);
	for (int f = 0; f < rear; f++)
	{
		if (qr[f] == N && qc[f] == M) ans = qd[f];
		add(qr[f] - 1, qc[f], qd[f] + 1);
		add(qr[f] + 1, qc[f], qd[f] + 1);
		add(qr[f], qc[f] + 1, qd[f] + 1);
	}
	printf("%d\n", ans);
}
