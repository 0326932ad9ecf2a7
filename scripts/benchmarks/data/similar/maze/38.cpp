#include <iostream>
#include <string>
#include <queue>
using namespace std;

int N, M, result;
string maze[101];
bool isVisited[101][101];
pair<int, int> mv[4] = { {1, 0}, {-1, 0}, {0, 1}, {0, -1} };

void bfs() {
    queue<pair<int, int>> now, nxt;
    now.push({ 0, 0 });
    isVisited[0][0] = true;
    result = 1;

    while (!isVisited[N - 1][M - 1]) {
        while (!now.empty()) {
            pair<int, int> f = now.front();
            now.pop();
            for (int i = 0; i < 4; ++i) {
                int y = f.first + mv[i].first;
                int x = f.second + mv[i].second;
                if (y <= -1 || y >= N || x <= -1 || x >= M)
                    continue;
                if (!isVisited[y][x] && maze[y][x] != '0') {
                    isVisited[y][x] = true;
                    nxt.push({ y, x });
                }
            }
        }
        swap(now, nxt);
        ++result;
    }
}

int main(int argc, const char * argv[]) {
    cin >> N >> M;
    for (int i = 0; i < N; ++i)
        cin >> maze[i];

    bfs();

    cout << result << "\n";
    return 0;
}
