#include <stdio.h>

long long val[200000];
int dep[200000];

int main() {
	long long goal;
	int head = 0, tail = 1, out = -1;
	scanf("%lld %lld", &val[0], &goal);
	printf("%lld %lld\n", val[0], goal);
	dep[0] = 1;
	while (head < tail) {
		long long v = val[head];
		int d = dep[head++];
		if (v == goal) { out = d; break; }
		if (v * 2 <= goal) { val[tail] = v * 2; dep[tail++] = d + 1; }
		if (v * 10 + 1 <= goal) { val[tail] = v * 10 + 1; dep[tail++] = d + 1; }
	}
	printf("%d\n", out);
}
