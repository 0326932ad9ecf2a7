#include <cstdio>
#include <vector>

std::vector<char> cost(100005, 0);
long long lo, hi;

void fill(long long k, int c)
{
	if (k > hi) return;
	if (cost[k] != 0 && cost[k] <= c) return;
	cost[k] = c;
	fill(k * 10 + 1, c + 1);
	fill(k * 2, c + 1);
}

int main()
{
	scanf("%lld %lld", &lo, &hi);
	fill(lo, 1);
	printf("%d\n", cost[hi] > 0 ? cost[hi] : -1);
	return 0;
}
