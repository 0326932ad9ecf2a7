// expect: WA only in limits, memory
// Uses 50 for "no ladder", though a ladder can have 50 steps.
#include <algorithm>
#include <queue>
#include <string>
#include <vector>
using namespace std;

bool adjacent(const string& a, const string& b) {
    int differences = 0;
    for (size_t i = 0; i < a.size(); i++) differences += a[i] != b[i];
    return differences == 1;
}

int solution(string begin, string target, vector<string> words) {
    int answer = 50;
    vector<bool> seen(words.size());
    queue<pair<string, int>> waiting;
    waiting.push({begin, 0});
    while (!waiting.empty()) {
        auto [word, steps] = waiting.front();
        waiting.pop();
        if (word == target) answer = min(answer, steps);
        for (size_t i = 0; i < words.size(); i++) {
            if (seen[i] || !adjacent(word, words[i])) continue;
            seen[i] = true;
            waiting.push({words[i], steps + 1});
        }
    }
    return answer == 50 ? 0 : answer;
}
