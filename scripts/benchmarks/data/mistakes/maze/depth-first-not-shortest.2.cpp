#include <bits/stdc++.h>
using namespace std;
int z[107][107],dis[107][107];
int ox[]={0,-1,0,1},oy[]={-1,0,1,0};
int main(){
	int n,m;
	scanf("%d%d",&n,&m);
	for(int i=1;i<=n;i++)for(int j=1;j<=m;j++)scanf("%1d",&z[i][j]);
	stack<pair<int,int>> s;
	s.push({1,1});
	dis[1][1]=1;
	while(s.size()){
		auto t=s.top();s.pop();
		for(int i=0;i<4;i++){
			int x=t.first+ox[i],y=t.second+oy[i];
			if(z[x][y]&&!dis[x][y]){
				dis[x][y]=dis[t.first][t.second]+1;
				s.push({x,y});
			}
		}
	}
	printf("%d",dis[n][m]);
}
