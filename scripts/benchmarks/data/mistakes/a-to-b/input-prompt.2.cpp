#include <stdio.h>

int way(long long p, long long q, int k) {
	if (p == q) return k;
	if (p > q) return -1;
	int r = way(p * 10 + 1, q, k + 1);
	if (r != -1) return r;
	return way(p * 2, q, k + 1);
}

int main() {
	long long p, q;
	printf("Start number?\n");
	scanf("%lld", &p);
	printf("Goal number?\n");
	scanf("%lld", &q);
	printf("%d\n", way(p, q, 1));
	return 0;
}
