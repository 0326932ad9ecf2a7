// Breadth-first search in which the words are the vertices and the steps are the edges.
#include <cstddef>
#include <queue>
#include <string>
#include <vector>

struct State {
    std::string word;
    int steps;
};

bool one_letter_apart(const std::string& a, const std::string& b) {
    int differences = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (a[i] != b[i]) ++differences;
    }
    return differences == 1;
}

int solution(std::string begin, std::string target, std::vector<std::string> words) {
    std::vector<bool> seen(words.size(), false);
    std::queue<State> waiting;
    waiting.push({begin, 0});
    while (!waiting.empty()) {
        const State state = waiting.front();
        waiting.pop();
        // Words leave the queue in order of distance, so the first arrival is the shortest.
        if (state.word == target) return state.steps;
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (seen[i] || !one_letter_apart(state.word, words[i])) continue;
            seen[i] = true;  // Marked on the way in, so that no word is queued twice.
            waiting.push({words[i], state.steps + 1});
        }
    }
    return 0;
}
