#include <string>
#include <vector>
#include <algorithm>
using namespace std;

vector<string> W;
vector<bool> vis;
vector<int> results;
string T;

void walk(string cur, int len) {
    if (cur == T) { results.push_back(len); return; }
    for (int k = 0; k < W.size(); k++) {
        int eq = 0;
        for (int m = 0; m < cur.size(); m++) if (cur[m] == W[k][m]) eq++;
        if (eq == cur.size() - 1 && !vis[k]) {
            vis[k] = true;
            walk(W[k], len + 1);
        }
    }
}

int solution(string begin, string target, vector<string> words) {
    W = words; T = target;
    vis.assign(W.size(), false);
    results.clear();
    walk(begin, 0);
    if (results.empty()) return 0;
    return *min_element(results.begin(), results.end());
}
