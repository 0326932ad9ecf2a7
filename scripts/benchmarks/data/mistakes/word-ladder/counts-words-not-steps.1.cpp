#include <string>
#include <vector>
#include <queue>
#include <unordered_set>
using namespace std;

int solution(string begin, string target, vector<string> words) {
    unordered_set<string> dict(words.begin(), words.end());
    queue<string> todo;
    todo.push(begin);
    dict.erase(begin);
    for (int level = 1; !todo.empty(); level++) {
        for (int left = todo.size(); left > 0; left--) {
            string w = todo.front();
            todo.pop();
            if (w == target) return level;
            for (int p = 0; p < (int)w.size(); p++) {
                string t = w;
                for (char c = 'a'; c <= 'z'; c++) {
                    t[p] = c;
                    if (dict.erase(t)) todo.push(t);
                }
            }
        }
    }
    return 0;
}
