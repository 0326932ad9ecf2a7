#include <stdio.h>
#include <algorithm>
int U[200000], V[200000], Q[100001], A[100001], tmp[100001];

int main() {
	int n, m, r, qs = 0, qe = 0;
	scanf("%d %d %d", &n, &m, &r);
	for (int i = 0; i < m; i++) scanf("%d %d", U + i, V + i);
	Q[qe++] = r;
	A[r] = 1;
	while (qs < qe) {
		int x = Q[qs++], c = 0;
		for (int i = 0; i < m; i++) {
			if (U[i] == x) tmp[c++] = V[i];
			else if (V[i] == x) tmp[c++] = U[i];
		}
		std::sort(tmp, tmp + c);
		for (int i = 0; i < c; i++)
			if (A[tmp[i]] == 0) { Q[qe++] = tmp[i]; A[tmp[i]] = qe; }
	}
	for (int i = 1; i <= n; i++) printf("%d\n", A[i]);
}
