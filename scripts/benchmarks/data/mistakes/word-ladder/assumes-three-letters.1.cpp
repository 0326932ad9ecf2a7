#include <string>
#include <vector>
#include <queue>
using namespace std;

int solution(string begin, string target, vector<string> words) {
    vector<int> seen(words.size(), 0);
    queue<string> qs;
    queue<int> qn;
    qs.push(begin); qn.push(0);
    while (!qs.empty()) {
        string s = qs.front(); qs.pop();
        int n = qn.front(); qn.pop();
        if (s == target) return n;
        for (int i = 0; i < words.size(); i++) {
            int diff = 0;
            for (int j = 0; j < 3; j++) {
                if (s[j] != words[i][j]) diff++;
            }
            if (diff == 1 && seen[i] == 0) {
                seen[i] = 1;
                qs.push(words[i]); qn.push(n + 1);
            }
        }
    }
    return 0;
}
