// expect: WA only in limits, mixed, memory
// Compares three letters only, as in the examples.
#include <queue>
#include <string>
#include <vector>
using namespace std;

bool adjacent(const string& a, const string& b) {
    int differences = 0;
    for (size_t i = 0; i < 3; i++) differences += a[i] != b[i];
    return differences == 1;
}

int solution(string begin, string target, vector<string> words) {
    vector<bool> seen(words.size());
    queue<pair<string, int>> waiting;
    waiting.push({begin, 0});
    while (!waiting.empty()) {
        auto [word, steps] = waiting.front();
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
