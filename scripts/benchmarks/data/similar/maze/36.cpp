#include <iostream>
#include <queue>
#include <string>
#define MAX_N 100
#define MAX_M 100
#define DIR_NUM 4

using namespace std;

int n, m;
int grid[MAX_N][MAX_M];
bool visited[MAX_N][MAX_M];
int step[MAX_N][MAX_M];
queue<pair<int, int> > q;

bool inside(int x, int y) {
    return x >= 0 && y >= 0 && x < n && y < m;
}

// mark the cell and put it in the queue
void add(int x, int y, int s) {
    visited[x][y] = true;
    step[x][y] = s;
    q.push(make_pair(x, y));
}

void bfs() {
    int dx[DIR_NUM] = {0, 1, 0, -1};
    int dy[DIR_NUM] = {1, 0, -1, 0};

    while(!q.empty()) {
        pair<int, int> curr = q.front();
        q.pop();
        int x = curr.first, y = curr.second;

        for(int i = 0; i < DIR_NUM; i++) {
            int new_x = x + dx[i], new_y = y + dy[i];
            if(!inside(new_x, new_y))
                continue;
            if(grid[new_x][new_y] && !visited[new_x][new_y])
                add(new_x, new_y, step[x][y] + 1);
        }
    }
}

int main() {
    cin >> n >> m;
    for(int i = 0; i < n; i++) {
        string row;
        cin >> row;
        for(int j = 0; j < m; j++)
            grid[i][j] = (row[j] == '1') ? 1 : 0;
    }

    add(0, 0, 1);
    bfs();

    cout << step[n - 1][m - 1];
    return 0;
}
