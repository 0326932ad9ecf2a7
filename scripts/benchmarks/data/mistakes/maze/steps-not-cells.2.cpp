#include <stdio.h>

char m[104][104];
struct spot { int i, j, moved; } line[50000];

int main(void)
{
	int a, b, s = 0, e = 0;
	scanf("%d %d", &a, &b);
	for (int i = 1; i <= a; i++) scanf("%s", m[i] + 1);
	line[e++] = {1, 1, 0};
	while (s < e)
	{
		spot p = line[s++];
		if (m[p.i][p.j] != '1') continue;
		m[p.i][p.j] = '0';
		if (p.i == a && p.j == b) printf("%d\n", p.moved);
		line[e++] = {p.i, p.j + 1, p.moved + 1};
		line[e++] = {p.i + 1, p.j, p.moved + 1};
		line[e++] = {p.i, p.j - 1, p.moved + 1};
		line[e++] = {p.i - 1, p.j, p.moved + 1};
	}
	return 0;
}
