// Depth-first, but enters a word again only by a shorter ladder. Its globals serve one call.
#include <string>
#include <vector>
using namespace std;

bool adjacent(const string& a, const string& b) {
    int differences = 0;
    for (size_t i = 0; i < a.size(); i++) differences += a[i] != b[i];
    return differences == 1;
}

vector<string> dictionary;
string goal;
int best[50];
int answer;

void search(const string& word, int steps) {
    if (word == goal) answer = steps;
    for (size_t i = 0; i < dictionary.size(); i++) {
        if (!adjacent(word, dictionary[i]) || (best[i] && best[i] <= steps + 1)) continue;
        best[i] = steps + 1;
        search(dictionary[i], steps + 1);
    }
}

int solution(string begin, string target, vector<string> words) {
    dictionary = words;
    goal = target;
    search(begin, 0);
    return answer;
}
