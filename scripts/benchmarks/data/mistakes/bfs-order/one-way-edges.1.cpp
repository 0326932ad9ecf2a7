#include <bits/stdc++.h>
using namespace std;
int main(){
    cin.tie(0)->sync_with_stdio(0);
    int n,m,s; cin>>n>>m>>s;
    vector<vector<int>> g(n+1);
    while(m--){
        int a,b; cin>>a>>b;
        g[a].push_back(b);
    }
    for(auto&v:g) sort(v.begin(),v.end());
    vector<int> ans(n+1);
    queue<int> q; q.push(s);
    int c=ans[s]=1;
    while(q.size()){
        int f=q.front(); q.pop();
        for(int t:g[f]) if(!ans[t]) ans[t]=++c,q.push(t);
    }
    for(int i=1;i<=n;i++) cout<<ans[i]<<'\n';
}
