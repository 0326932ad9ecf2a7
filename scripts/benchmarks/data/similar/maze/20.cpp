#include <iostream>
#include <vector>
#include <queue>
#include <climits>
using namespace std;

using State = pair<int, pair<int, int>>;

int dx[4] = {1, 0, -1, 0};
int dy[4] = {0, -1, 0, 1};

// dijkstra, all the weights are 1
int dijkstra(const vector<string> &maze, int n, int m)
{
  vector<vector<int>> best(n, vector<int>(m, INT_MAX));
  priority_queue<State, vector<State>, greater<State>> pq;
  best[0][0] = 1;
  pq.push({1, {0, 0}});
  while (!pq.empty())
  {
    State top = pq.top();
    pq.pop();
    int cost = top.first;
    int y = top.second.first;
    int x = top.second.second;
    if (cost > best[y][x])
      continue;
    for (int i = 0; i < 4; i++)
    {
      int nextY = y + dy[i];
      int nextX = x + dx[i];
      if (nextY < 0 || nextY >= n || nextX < 0 || nextX >= m)
        continue;
      if (maze[nextY][nextX] == '1' && cost + 1 < best[nextY][nextX])
      {
        best[nextY][nextX] = cost + 1;
        pq.push({cost + 1, {nextY, nextX}});
      }
    }
  }
  return best[n - 1][m - 1];
}

int main()
{
  int n, m;
  cin >> n >> m;
  vector<string> maze(n);
  for (int i = 0; i < n; i++)
    cin >> maze[i];
  cout << dijkstra(maze, n, m) << endl;
  return 0;
}
