// Makes the neighbours of a word by trying every letter in every place.
#include <set>
#include <string>
#include <vector>

int solution(std::string begin, std::string target, std::vector<std::string> words) {
    std::set<std::string> unused(words.begin(), words.end());
    std::vector<std::string> level = {begin};
    for (int steps = 0; !level.empty(); ++steps) {
        std::vector<std::string> next;
        for (const std::string& word : level) {
            if (word == target) return steps;
            for (std::size_t place = 0; place < word.size(); ++place) {
                std::string changed = word;
                for (char letter = 'a'; letter <= 'z'; ++letter) {
                    changed[place] = letter;
                    if (unused.erase(changed)) next.push_back(changed);
                }
            }
        }
        level = next;
    }
    return 0;
}
