#include <string>
#include <vector>
using namespace std;

int solution(string begin, string target, vector<string> words) {
    vector<string> reached = {begin};
    vector<int> steps = {0};
    for (size_t next = 0; next < reached.size(); next++) {
        if (reached[next] == target) return steps[next];
        for (string& word : words) {
            int changes = 0;
            for (size_t i = 0; i < word.size(); i++) changes += word[i] != reached[next][i];
            if (changes != 1) continue;
            reached.push_back(word);
            steps.push_back(steps[next] + 1);
            word.clear();
        }
    }
    return 0;
}
