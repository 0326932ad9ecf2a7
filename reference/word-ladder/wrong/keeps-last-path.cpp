// expect: WA|TLE only in shortest, efficiency, mixed
// Two mistakes: it tries every ladder, and keeps the last one found, not the shortest.
#include <algorithm>
#include <string>
#include <vector>
using namespace std;

bool adjacent(const string& a, const string& b) {
    int differences = 0;
    for (size_t i = 0; i < a.size(); i++) differences += a[i] != b[i];
    return differences == 1;
}

bool used[50];
int answer = 0;

void search(const string& word, const string& target, const vector<string>& words, int steps) {
    if (word == target) {
        answer = steps;
        return;
    }
    for (size_t i = 0; i < words.size(); i++) {
        if (used[i] || !adjacent(word, words[i])) continue;
        used[i] = true;
        search(words[i], target, words, steps + 1);
        used[i] = false;
    }
}

int solution(string begin, string target, vector<string> words) {
    search(begin, target, words, 0);
    return answer;
}
