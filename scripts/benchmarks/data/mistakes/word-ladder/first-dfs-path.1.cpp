#include <string>
#include <vector>
using namespace std;

bool check[50];

int go(string s, string goal, vector<string>& v, int depth) {
    if (s == goal) return depth;
    for (int i = 0; i < v.size(); i++) {
        if (check[i]) continue;
        int gap = 0;
        for (int j = 0; j < s.size(); j++) if (s[j] != v[i][j]) gap++;
        if (gap == 1) {
            check[i] = true;
            int got = go(v[i], goal, v, depth + 1);
            if (got > 0) return got;
        }
    }
    return 0;
}

int solution(string begin, string target, vector<string> words) {
    for (int i = 0; i < words.size(); i++) check[i] = (words[i] == begin);
    return go(begin, target, words, 0);
}
