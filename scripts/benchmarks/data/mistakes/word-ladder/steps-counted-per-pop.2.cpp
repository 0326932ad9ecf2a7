#include <algorithm>
#include <string>
#include <vector>
using std::string;
using std::vector;

static bool isNeighbour(const string &lhs, const string &rhs) {
    int left = lhs.size();
    for (size_t i = 0; i < lhs.size(); ++i)
        if (lhs[i] == rhs[i]) --left;
    return left == 1;
}

int solution(string begin, string target, vector<string> words) {
    vector<string> found{begin};
    int stepCount = 0;
    for (size_t head = 0; head < found.size(); ++head) {
        ++stepCount;
        for (auto &word : words) {
            if (!isNeighbour(found[head], word)) continue;
            if (word == target) return stepCount;
            if (std::count(found.begin(), found.end(), word) == 0) found.push_back(word);
        }
    }
    return 0;
}
