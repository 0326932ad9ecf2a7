#include <iostream>
#include <queue>
#include <string>
using namespace std;

struct Pos { int x, y, dist; };
string miro[100];
bool visited[100][100];
int dx[4] = {-1, 1, 0, 0}, dy[4] = {0, 0, -1, 1};

int main() {
    int N, M;
    cin >> N >> M;
    for (int i = 0; i < N; i++) cin >> miro[i];
    queue<Pos> q;
    q.push({0, 0, 1});
    while (!q.empty()) {
        Pos now = q.front();
        q.pop();
        visited[now.x][now.y] = true;
        if (now.x == N - 1 && now.y == M - 1) {
            cout << now.dist << endl;
            break;
        }
        for (int i = 0; i < 4; i++) {
            int nx = now.x + dx[i], ny = now.y + dy[i];
            if (nx >= 0 && nx < N && ny >= 0 && ny < M)
                if (miro[nx][ny] == '1' && !visited[nx][ny]) q.push({nx, ny, now.dist + 1});
        }
    }
}
