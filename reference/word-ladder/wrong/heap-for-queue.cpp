// expect: WA only in shortest, mixed
// A priority queue hands out the alphabetically last word, not the nearest.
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
    vector<bool> seen(words.size());
    priority_queue<pair<string, int>> waiting;
    waiting.push({begin, 0});
    while (!waiting.empty()) {
        auto [word, steps] = waiting.top();
        waiting.pop();
        if (word == target) return steps;
        for (size_t i = 0; i < words.size(); i++) {
            if (seen[i] || !adjacent(word, words[i])) continue;
            seen[i] = true;
            waiting.push({words[i], steps + 1});
        }
    }
    return 0;
}
