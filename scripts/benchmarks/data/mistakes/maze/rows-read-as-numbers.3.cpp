#include <bits/stdc++.h>
using namespace std;
int solve(vector<vector<int>>& v){
  int R=v.size(),C=v[0].size();
  queue<tuple<int,int,int>> q;
  q.push({0,0,1});
  while(!q.empty()){
    int i,j,k;
    tie(i,j,k)=q.front();q.pop();
    if(i<0||j<0||i==R||j==C||v[i][j]==0)continue;
    if(i==R-1&&j==C-1)return k;
    v[i][j]=0;
    for(int s:{-1,1}){
      q.push({i+s,j,k+1});
      q.push({i,j+s,k+1});
    }
  }
  return -1;
}
int main(){
  int R,C;
  cin>>R>>C;
  vector<vector<int>> v(R,vector<int>(C));
  for(auto&row:v)for(int&e:row)cin>>e;
  cout<<solve(v)<<endl;
}
