#include<iostream>
#include<queue>
#include<string>
using namespace std;

string s[100];
bool v[100][100];
int dir[4][2] = { {0,1},{1,0},{0,-1},{-1,0} };

int main()
{
	int n, m;
	cin >> n >> m;
	for (int i = 0; i < n; i++)
		cin >> s[i];

	queue<pair<int, int>> q;
	q.push({ 0,0 });
	v[0][0] = 1;
	int level = 0;
	while (q.size())
	{
		level++;
		int sz = q.size();
		while (sz--)
		{
			int a = q.front().first, b = q.front().second;
			q.pop();
			if (a == n - 1 && b == m - 1)
			{
				cout << level;
				return 0;
			}
			for (int i = 0; i < 4; i++)
			{
				int na = a + dir[i][0], nb = b + dir[i][1];
				if (0 <= na && na < n && 0 <= nb && nb < m && s[na][nb] == '1' && !v[na][nb])
				{
					v[na][nb] = 1;
					q.push({ na,nb });
				}
			}
		}
	}
}
