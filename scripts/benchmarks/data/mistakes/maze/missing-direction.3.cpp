#include <bits/stdc++.h>
using namespace std;
int main(){
  int h,w;
  cin>>h>>w;
  vector<string> g(h);
  for(auto&s:g)cin>>s;
  int mv[4][2]={{0,-1},{0,1},{1,0},{-1,0}};
  deque<array<int,3>> dq={{0,0,1}};
  g[0][0]='x';
  while(dq.size()){
    auto [r,c,len]=dq.front();
    dq.pop_front();
    if(r==h-1&&c==w-1){cout<<len<<"\n";break;}
    for(int k=0;k<3;k++){
      int a=r+mv[k][0],b=c+mv[k][1];
      if(0<=a&&a<h&&0<=b&&b<w&&g[a][b]=='1'){
        g[a][b]='x';
        dq.push_back({a,b,len+1});
      }
    }
  }
}
