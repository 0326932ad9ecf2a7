#include <cstdio>
#include <queue>
#include <utility>
#define FOR(i,a,b) for(int i=(a);i<=(b);i++)
#define mp make_pair
#define fi first
#define se second
using namespace std;
typedef pair<int,int> P;

int N,M;
int A[111][111],D[111][111];
int d[5]={0,1,0,-1,0};
queue<P> Q;

int main(){
#ifdef LOCAL
	freopen("input.txt","r",stdin);
#endif
	scanf("%d%d",&N,&M);
	FOR(i,1,N) FOR(j,1,M) scanf("%1d",A[i]+j);
	// backwards from the goal
	Q.push(mp(N,M)); D[N][M]=1;
	while(!Q.empty()&&!D[1][1]){
		P u=Q.front(); Q.pop();
		FOR(k,0,3){
			P v=mp(u.fi+d[k],u.se+d[k+1]);
			if(A[v.fi][v.se]&&!D[v.fi][v.se]) D[v.fi][v.se]=D[u.fi][u.se]+1,Q.push(v);
		}
	}
	printf("%d\n",D[1][1]);
	return 0;
}
