#include <iostream>
#include <vector>
#include <queue>
#include <algorithm>
using namespace std;
int n, m, r, seq[200001];
vector<int> line[200001];

void input() {
	cin >> n >> m >> r;
	for (int i = 0; i < m; i++) {
		int a, b;
		cin >> a >> b;
		line[a].push_back(b);
		line[b].push_back(a);
	}
	for (int i = 0; i < n; i++) sort(line[i].begin(), line[i].end());
}
void solve() {
	queue<int> q;
	int num = 1;
	q.push(r);
	seq[r] = num;
	while (!q.empty()) {
		int t = q.front(); q.pop();
		for (int k : line[t]) if (!seq[k]) { seq[k] = ++num; q.push(k); }
	}
}
int main() {
	input();
	solve();
	for (int i = 1; i <= n; i++) cout << seq[i] << '\n';
}
