#include "grader.hpp"

namespace {

using grader::Output;
using grader::Random;
using Words = std::vector<std::string>;

bool contains(const Words& words, const std::string& word) {
    for (const std::string& other : words) {
        if (other == word) return true;
    }
    return false;
}

// Every word one step from `words` that is not among them, over the letters from a to `last`.
Words fresh_neighbours(const Words& words, char last) {
    Words found;
    for (const std::string& word : words) {
        for (std::size_t place = word.size(); place-- > 0;) {
            std::string changed = word;
            for (changed[place] = 'a'; changed[place] <= last; ++changed[place]) {
                if (!contains(words, changed)) found.push_back(changed);
            }
        }
    }
    return found;
}

// A first word and `count` more, each one step from an earlier one. Few letters make many cycles.
Words web(Random& random, int count, int length, char last) {
    Words words = {std::string(length, 'a')};
    for (int i = 0; i < count; ++i) words.push_back(random.pick(fresh_neighbours(words, last)));
    return words;
}

// A first word and `steps` more. No letter returns to its place, so there is no short cut.
Words chain(Random& random, int steps, int length) {
    Words letters(length, "abcdefghijklmnopqrstuvwxyz");
    std::string word;
    for (std::string& supply : letters) {
        random.shuffle(supply);
        word += supply[0];
    }
    Words words = {word};
    for (int step = 0; step < steps; ++step) {
        word[step % length] = letters[step % length][step / length + 1];
        words.push_back(word);
    }
    return words;
}

// Asks for a ladder from the first word to the last, and lists all but the first.
void write_ends(Random& random, Output& out, Words words) {
    out.argument(words.front());
    out.argument(words.back());
    words.erase(words.begin());
    random.shuffle(words);
    out.argument(words);
}

// Any word may be left out of the list, which can cut the target off.
void small(Random& random, Output& out) {
    const int count = random.between(3, 7);
    const int length = random.chance(20) ? 4 : 3;
    Words words = web(random, count, length, random.chance(50) ? 'c' : 'b');
    out.argument(words.front());
    out.argument(words[random.between(1, count)]);
    if (!random.chance(20)) words.erase(words.begin());
    random.shuffle(words);
    for (int spare = random.between(0, 2); spare > 0 && words.size() > 3; --spare) words.pop_back();
    out.argument(words);
}

// Few enough words that trying every ladder is still fast.
void detours(Random& random, Output& out) {
    write_ends(random, out, web(random, 10, 3, 'c'));
}

// One ladder, and at each of its ends a crowd of words that are all one step apart and lead
// nowhere.
void crowd(Random& random, Output& out) {
    const Words rungs = chain(random, 12, 3);
    Words words = rungs;
    // The middle letter, which neither the first step nor the last one changes.
    for (std::string word : {rungs.front(), rungs.back()}) {
        const std::size_t full = words.size() + 19;
        for (word[1] = 'a'; words.size() < full; ++word[1]) {
            bool is_spare = true;
            for (const std::string& rung : rungs) is_spare = is_spare && rung[1] != word[1];
            if (is_spare) words.insert(words.end() - 1, word);
        }
    }
    write_ends(random, out, words);
}

void ladder(Random& random, Output& out) {
    const int steps = random.between(25, 50);
    const int length = random.between(4, 10);
    write_ends(random, out, chain(random, steps, length));
}

void broken_ladder(Random& random, Output& out) {
    const int steps = random.between(4, 20);
    Words words = chain(random, steps, 3);
    words.erase(words.begin() + random.between(1, steps - 1));
    write_ends(random, out, words);
}

// Fifty similar words, with many ladders of different lengths.
void large_web(Random& random, Output& out) {
    const int length = random.between(4, 6);
    write_ends(random, out, web(random, 50, length, 'c'));
}

}  // namespace

int main(int argc, char** argv) {
    return grader::generate(argc, argv,
                            {{"small", small},
                             {"detours", detours},
                             {"crowd", crowd},
                             {"ladder", ladder},
                             {"broken-ladder", broken_ladder},
                             {"large-web", large_web}});
}
