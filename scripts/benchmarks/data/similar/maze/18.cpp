#include<bits/stdc++.h>
using namespace std;
const int mx = 104;
const int dy[4] = {-1, 0, 1, 0};
const int dx[4] = {0, 1, 0, -1};
int n, m, a[mx][mx], vis[mx][mx];
int main(){
    scanf("%d %d", &n, &m);
    for(int i = 0; i < n; i++){
        for(int j = 0; j < m; j++){
            scanf("%1d", &a[i][j]);
        }
    }
    queue<pair<int, int>> q;
    q.push({0, 0});
    vis[0][0] = 1;
    while(q.size()){
        int y = q.front().first;
        int x = q.front().second;
        q.pop();
        for(int i = 0; i < 4; i++){
            int ny = y + dy[i];
            int nx = x + dx[i];
            if(ny < 0 || ny >= n || nx < 0 || nx >= m) continue;
            if(!a[ny][nx] || vis[ny][nx]) continue;
            vis[ny][nx] = vis[y][x] + 1;
            q.push({ny, nx});
        }
    }
    printf("%d\n", vis[n - 1][m - 1]);
    return 0;
}
