#include <bits/stdc++.h>
using namespace std;

int solution(string begin, string target, vector<string> words) {
    map<string, int> table;
    queue<string> pending;
    pending.push(begin);
    table[begin] = 0;
    while (!pending.empty()) {
        string current = pending.pop();
        for (string option : words) {
            int letters = 0;
            for (int i = 0; i < option.length(); i++) {
                if (option[i] != current[i]) letters++;
            }
            if (letters == 1 && table.find(option) == table.end()) {
                table[option] = table[current] + 1;
                pending.push(option);
            }
        }
    }
    return table[target];
}
