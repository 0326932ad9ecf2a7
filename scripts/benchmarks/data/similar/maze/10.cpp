#include <iostream>
#include <vector>
#include <queue>
#include <algorithm>

using namespace std;

int n, m;
int graph[201][201];

// up, down, left, right
int dx[] = {-1, 1, 0, 0};
int dy[] = {0, 0, -1, 1};

int bfs(int sx, int sy){
    queue<pair<int,int>> q;
    q.push({sx, sy});

    while(!q.empty()){
        pair<int,int> p = q.front();
        q.pop();
        for(int i=0; i<4; i++){
            int nx = p.first + dx[i];
            int ny = p.second + dy[i];
            // outside
            if(nx < 1 || nx > n || ny < 1 || ny > m) continue;
            // don't go back to the start
            if(nx == sx && ny == sy) continue;
            // first time here
            if(graph[nx][ny] == 1){
                graph[nx][ny] += graph[p.first][p.second];
                q.push({nx, ny});
            }
        }
    }
    return graph[n][m];
}

int main(){
    cin >> n >> m;
    for(int i=1; i<=n; i++){
        for(int j=1; j<=m; j++){
            char c;
            cin >> c;
            graph[i][j] = c - '0';
        }
    }
    cout << bfs(1, 1) << "\n";
    return 0;
}
