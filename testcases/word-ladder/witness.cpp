// One shortest ladder, or else every word that can be reached.
#include "grader.hpp"

namespace {

using Words = std::vector<std::string>;

bool one_step(const std::string& a, const std::string& b) {
    int changes = 0;
    for (std::size_t i = 0; i < a.size(); ++i) changes += a[i] != b[i];
    return changes == 1;
}

void print(const Words& words, const char* gap) {
    std::size_t column = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (column > 56) column = std::printf("\n");
        std::printf("%s%s", i > 0 ? gap : "", words[i].c_str());
        column += words[i].size() + 3;
    }
    std::printf("\n");
}

}  // namespace

int main() {
    grader::Input input;
    const auto begin = input.argument<std::string>();
    const auto target = input.argument<std::string>();
    Words unused = input.argument<Words>();
    bool listed = false;
    for (const std::string& word : unused) listed = listed || word == target;
    if (!listed) {
        std::printf("%s is not in the list, so no step ends on it.\n", target.c_str());
        return 0;
    }

    std::vector<Words> ladders = {{begin}};
    Words reached;
    for (std::size_t head = 0; head < ladders.size(); ++head) {
        const Words ladder = ladders[head];
        if (ladder.back() == target) {
            print(ladder, " → ");
            return 0;
        }
        for (std::string& word : unused) {
            if (word.empty() || word == begin || !one_step(ladder.back(), word)) continue;
            reached.push_back(std::exchange(word, ""));
            ladders.push_back(ladder);
            ladders.back().push_back(reached.back());
        }
    }
    if (reached.empty()) {
        std::printf("No listed word is one step from %s.\n", begin.c_str());
    } else {
        std::printf("From %s, steps lead only to:\n", begin.c_str());
        print(reached, " ");
    }
}
