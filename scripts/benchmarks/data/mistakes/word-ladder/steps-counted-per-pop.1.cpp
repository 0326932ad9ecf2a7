#include <string>
#include <vector>
#include <queue>
using namespace std;

int solution(string begin, string target, vector<string> words) {
    int answer = 0;
    bool visit[100] = {false};
    queue<string> Q;
    Q.push(begin);
    while(!Q.empty()){
        string tmp = Q.front();
        Q.pop();
        if(tmp == target) return answer;
        answer++;
        for(int i=0; i<words.size(); i++){
            if(visit[i] || words[i] == begin) continue;
            int num = 0;
            for(int j=0; j<tmp.size(); j++){
                if(tmp[j] != words[i][j]) num++;
            }
            if(num == 1){
                visit[i] = true;
                Q.push(words[i]);
            }
        }
    }
    return 0;
}
