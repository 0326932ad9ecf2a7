#include <iostream>
#include <queue>
#define MAX 100
using namespace std;

int N, M;
char MAP[MAX][MAX];
bool Visit[MAX][MAX];
int dx[] = { 0, 0, 1, -1 };
int dy[] = { 1, -1, 0, 0 };
int ans;

void bfs()
{
	// ((x, y), 지나온 칸 수)
	queue<pair<pair<int, int>, int>> q;
	q.push(make_pair(make_pair(0, 0), 1));
	Visit[0][0] = true;

	while (!q.empty())
	{
		int x = q.front().first.first;
		int y = q.front().first.second;
		int cnt = q.front().second;
		q.pop();

		if (x == N - 1 && y == M - 1)
		{
			ans = cnt;
			return;
		}

		for (int i = 0; i < 4; i++)
		{
			int nx = x + dx[i];
			int ny = y + dy[i];
			if (nx >= 0 && ny >= 0 && nx < N && ny < M)
			{
				if (Visit[nx][ny] == false && MAP[nx][ny] == '1')
				{
					Visit[nx][ny] = true;
					q.push(make_pair(make_pair(nx, ny), cnt + 1));
				}
			}
		}
	}
}

int main()
{
	cin >> N >> M;
	for (int i = 0; i < N; i++)
		for (int j = 0; j < M; j++)
			cin >> MAP[i][j];

	bfs();
	cout << ans << endl;
}
