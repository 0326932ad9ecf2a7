#include <bits/stdc++.h>
using namespace std;

int differ(string one, string two) {
    int res = 0;
    for (int i = 0; i < one.size(); i++) if (one[i] != two[i]) res++;
    return res;
}

int solution(string begin, string target, vector<string> words) {
    unordered_map<string, int> depth = {{begin, 0}};
    list<string> open = {begin};
    while (!open.empty()) {
        string from = open.front();
        open.pop_front();
        for (int i = 0; i <= words.size(); i++) {
            if (differ(from, words[i]) == 1 && !depth.count(words[i])) {
                depth[words[i]] = depth[from] + 1;
                open.push_back(words[i]);
            }
        }
    }
    return depth[target];
}
