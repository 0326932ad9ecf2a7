#include <bits/stdc++.h>
using namespace std;

int main()
{
	int n, m;
	cin >> n >> m;
	set<pair<int, int>> freeCells;
	for (int i = 1; i <= n; i++)
	{
		string line;
		cin >> line;
		for (int j = 1; j <= m; j++)
			if (line[j - 1] == '1') freeCells.insert({i, j});
	}
	map<pair<int, int>, int> far;
	vector<pair<int, int>> order = {{1, 1}};
	far[{1, 1}] = 1;
	for (size_t k = 0; k < order.size(); k++)
	{
		auto [i, j] = order[k];
		pair<int, int> near[] = {{i + 1, j}, {i - 1, j}, {i, j + 1}, {i, j - 1}};
		for (auto p : near)
			if (freeCells.count(p) && !far.count(p))
			{
				far[p] = far[{i, j}] + 1;
				order.push_back(p);
			}
	}
	cout << far[{m, n}] << endl;
}
