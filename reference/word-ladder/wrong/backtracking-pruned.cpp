// expect: TLE only in efficiency, mixed
// Tries every ladder that never changes one place twice running, which is still exponential.
#include <algorithm>
#include <string>
#include <vector>
using namespace std;

const int none = 1000;

// The steps still needed, if there are fewer than `limit`. The last step changed `last_place`.
int fewest(const string& word, const string& target, vector<string>& unused, int last_place,
           int limit) {
    if (word == target) return 0;
    int best = none;
    for (string& slot : unused) {
        if (slot.empty() || min(best, limit) <= 1) continue;
        int differences = 0, place = 0;
        for (int i = 0; i < (int)word.size(); i++) {
            if (word[i] == slot[i]) continue;
            differences++;
            place = i;
        }
        if (differences != 1 || place == last_place) continue;
        string next;
        next.swap(slot);
        best = min(best, 1 + fewest(next, target, unused, place, min(best, limit) - 1));
        next.swap(slot);
    }
    return best;
}

int solution(string begin, string target, vector<string> words) {
    const int steps = fewest(begin, target, words, -1, none);
    return steps == none ? 0 : steps;
}
