#include<stdio.h>
#include<queue>
using namespace std;

int n,m;
int map[100][100];
int visit[100][100];
int dx[4]={0,0,-1,1};
int dy[4]={-1,1,0,0};

int main()
{
    int i,j;
    scanf("%d %d",&n,&m);
    for(i=0;i<n;i++)
    {
        for(j=0;j<m;j++)
        {
            char t;
            scanf(" %c",&t);
            if(t=='1') map[i][j]=1;
            visit[i][j]=-1;
        }
    }
    queue<int> q;
    q.push(0);
    visit[0][0]=1;
    while(1)
    {
        if(q.empty()) break;
        int y=q.front()/m;
        int x=q.front()%m;
        q.pop();
        for(i=0;i<4;i++)
        {
            int xx=x+dx[i];
            int yy=y+dy[i];
            if(xx>=0 && xx<m && yy>=0 && yy<n)
            {
                if(map[yy][xx]==1 && visit[yy][xx]==-1)
                {
                    visit[yy][xx]=visit[y][x]+1;
                    q.push(yy*m+xx);
                }
            }
        }
    }
    printf("%d",visit[n-1][m-1]);
    return 0;
}
