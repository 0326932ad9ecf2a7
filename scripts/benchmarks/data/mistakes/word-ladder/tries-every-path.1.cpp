#include <string>
#include <vector>
using namespace std;

int best;
bool used[51];

bool oneOff(string& a, string& b) {
    int c = 0;
    for (int i = 0; i < a.length(); i++) if (a[i] != b[i]) c++;
    return c == 1;
}
void dfs(string now, string& target, vector<string>& words, int cnt) {
    if (now == target) {
        if (cnt < best) best = cnt;
        return;
    }
    for (int i = 0; i < words.size(); i++) {
        if (!used[i] && oneOff(now, words[i])) {
            used[i] = true;
            dfs(words[i], target, words, cnt + 1);
            used[i] = false;
        }
    }
}
int solution(string begin, string target, vector<string> words) {
    best = 100;
    dfs(begin, target, words, 0);
    if (best == 100) return 0;
    return best;
}
