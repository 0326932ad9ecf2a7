#include<iostream>
#include<queue>
using namespace std;
int main(){
    int n,m;
    cin>>n>>m;
    char a[105][105];
    int b[105][105]={0};
    for(int i=0;i<n;i++){
        for(int j=0;j<m;j++){
            cin>>a[i][j];
        }
    }
    queue<pair<int,int> > q;
    q.push(pair<int,int>(0,0));
    b[0][0]=1;
    while(q.size()!=0){
        int i=q.front().first;
        int j=q.front().second;
        //up
        if(i!=0&&a[i-1][j]=='1'&&b[i-1][j]==0){
            b[i-1][j]=b[i][j]+1;
            q.push(pair<int,int>(i-1,j));
        }
        //down
        if(i!=n-1&&a[i+1][j]=='1'&&b[i+1][j]==0){
            b[i+1][j]=b[i][j]+1;
            q.push(pair<int,int>(i+1,j));
        }
        //left
        if(j!=0&&a[i][j-1]=='1'&&b[i][j-1]==0){
            b[i][j-1]=b[i][j]+1;
            q.push(pair<int,int>(i,j-1));
        }
        //right
        if(j!=m-1&&a[i][j+1]=='1'&&b[i][j+1]==0){
            b[i][j+1]=b[i][j]+1;
            q.push(pair<int,int>(i,j+1));
        }
        q.pop();
    }
    cout<<b[n-1][m-1];
}
