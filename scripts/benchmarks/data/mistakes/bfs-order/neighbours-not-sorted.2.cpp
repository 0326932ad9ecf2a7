#include <cstdio>
int head[100010], nxt[400010], to[400010], tot;
int que[100010], rk[100010];

void add(int a, int b) {
	to[++tot] = b;
	nxt[tot] = head[a];
	head[a] = tot;
}
int main() {
	int N, M, R, a, b;
	scanf("%d%d%d", &N, &M, &R);
	while (M--) { scanf("%d%d", &a, &b); add(a, b); add(b, a); }
	int t = 1;
	que[1] = R; rk[R] = 1;
	for (int h = 1; h <= t; h++)
		for (int e = head[que[h]]; e; e = nxt[e])
			if (rk[to[e]] == 0) { que[++t] = to[e]; rk[to[e]] = t; }
	for (int i = 1; i <= N; i++) printf("%d\n", rk[i]);
	return 0;
}
