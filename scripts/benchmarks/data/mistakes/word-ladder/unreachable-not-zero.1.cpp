#include <string>
#include <vector>
#include <algorithm>
using namespace std;
#define INF 9999
int d[52][52];

int solution(string begin, string target, vector<string> words) {
    words.push_back(begin);
    int n = words.size();
    for(int i=0;i<n;i++) for(int j=0;j<n;j++){
        int x=0;
        for(int k=0;k<begin.size();k++) if(words[i][k]!=words[j][k]) x++;
        d[i][j] = x<=1 ? x : INF;
    }
    for(int k=0;k<n;k++) for(int i=0;i<n;i++) for(int j=0;j<n;j++)
        d[i][j]=min(d[i][j],d[i][k]+d[k][j]);
    int answer = INF;
    for(int i=0;i<n;i++) if(words[i]==target) answer=d[n-1][i];
    return answer;
}
