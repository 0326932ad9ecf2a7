#include <bits/stdc++.h>
using namespace std;
int main(){
  int from,to;
  cin>>from>>to;
  set<int> level={from};
  for(int len=1;level.size()>0;len++){
    if(level.count(to)){
      cout<<len;
      return 0;
    }
    set<int> nxt;
    for(int v:level){
      if(v<to){
        nxt.insert(v+v);
        nxt.insert(10*v+1);
      }
    }
    level=nxt;
  }
  cout<<"-1";
}
