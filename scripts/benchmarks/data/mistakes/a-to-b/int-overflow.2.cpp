#include <stdio.h>

int A, B;
int best = 1000;

void go(int x, int depth)
{
	if (x > B)
		return;
	if (x == B)
	{
		if (depth < best)
			best = depth;
		return;
	}
	go(x * 10 + 1, depth + 1);
	go(x * 2, depth + 1);
}

int main()
{
	scanf("%d %d", &A, &B);
	go(A, 1);
	printf("%d\n", best == 1000 ? -1 : best);
}
