#include <bits/stdc++.h>
using namespace std;
#define X first
#define Y second
string board[102];
int d[102][102];
int n,m;
int dx[4]={1,0,-1,0};
int dy[4]={0,1,0,-1};
int main(void){
  ios::sync_with_stdio(0);
  cin.tie(0);
  cin>>n>>m;
  for(int i=0;i<n;i++) cin>>board[i];
  memset(d,-1,sizeof(d));
  queue<pair<int,int> > Q;
  d[0][0]=1;
  Q.push({0,0});
  while(!Q.empty()){
    auto cur=Q.front(); Q.pop();
    for(int k=0;k<4;k++){
      int nx=cur.X+dx[k];
      int ny=cur.Y+dy[k];
      if(nx<0||ny<0||nx>=n||ny>=m) continue;
      if(board[nx][ny]=='0') continue;
      if(d[nx][ny]!=-1) continue;
      d[nx][ny]=d[cur.X][cur.Y]+1;
      Q.push({nx,ny});
    }
  }
  cout<<d[n-1][m-1];
}
