#include <string>
#include <vector>

using namespace std;

int solution(string begin, string target, vector<string> words) {
    int n = words.size();
    vector<bool> ok(n, true);
    queue<pair<string, int>> que;
    que.push({begin, 0});
    while (!que.empty()) {
        auto p = que.front();
        que.pop();
        if (p.first == target) return p.second;
        for (int i = 0; i < n; i++) {
            int no = 0;
            for (int j = 0; j < begin.size(); j++) if (p.first[j] != words[i][j]) no++;
            if (ok[i] && no == 1) { ok[i] = false; que.push({words[i], p.second + 1}); }
        }
    }
    return 0;
}
