#include "grader.hpp"

namespace {

void read(grader::Input& input) {
    const auto begin = input.argument<std::string>();
    const auto require_word = [&](const std::string& word) {
        input.require(word.size() == begin.size(), word + " must be as long as begin");
        input.require(word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos,
                      word + " must have only the letters a to z");
    };
    input.require(begin.size() >= 3 && begin.size() <= 10, "begin must have 3 to 10 letters");
    require_word(begin);

    const auto target = input.argument<std::string>();
    require_word(target);
    input.require(target != begin, "target must differ from begin");

    const auto words = input.argument<std::vector<std::string>>();
    input.require(words.size() >= 3 && words.size() <= 50, "words must hold 3 to 50 words");
    for (std::size_t i = 0; i < words.size(); ++i) {
        require_word(words[i]);
        for (std::size_t j = 0; j < i; ++j)
            input.require(words[j] != words[i], words[i] + " is listed twice");
    }
}

}  // namespace

int main() {
    return grader::validate(read);
}
