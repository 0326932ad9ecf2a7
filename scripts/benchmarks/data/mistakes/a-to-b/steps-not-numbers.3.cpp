#include <algorithm>
#include <iostream>
using namespace std;
const int INF = 987654321;

int solve(long long cur, long long goal) {
	if (cur == goal) return 0;
	if (cur > goal) return INF;
	return 1 + min(solve(cur * 2, goal), solve(cur * 10 + 1, goal));
}

int main() {
	long long x, y;
	cin >> x >> y;
	int res = solve(x, y);
	if (res >= INF) res = -1;
	cout << res;
}
