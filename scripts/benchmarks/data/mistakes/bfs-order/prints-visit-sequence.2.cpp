#include <bits/stdc++.h>
using namespace std;

vector<int> bfs(vector<set<int>>& e, int src) {
	vector<int> out = {src};
	vector<bool> been(e.size());
	been[src] = true;
	for (size_t p = 0; p < out.size(); p++)
		for (int w : e[out[p]])
			if (!been[w]) { been[w] = true; out.push_back(w); }
	return out;
}
int main() {
	int n, m, r;
	scanf("%d %d %d", &n, &m, &r);
	vector<set<int>> e(n + 1);
	for (int j = 1; j <= m; j++) {
		int u, v;
		scanf("%d %d", &u, &v);
		e[u].insert(v); e[v].insert(u);
	}
	vector<int> result = bfs(e, r);
	result.resize(n);
	for (int z : result) printf("%d\n", z);
}
