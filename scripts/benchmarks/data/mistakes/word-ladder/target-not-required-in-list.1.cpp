#include <queue>
#include <set>
#include <string>
#include <vector>
using namespace std;

bool near(string a, string b) {
    int n = 0;
    for (int i = a.size() - 1; i >= 0; i--) if (a[i] != b[i]) n++;
    return n == 1;
}

int solution(string begin, string target, vector<string> words) {
    set<string> old = {begin};
    queue<pair<string, int>> bfs;
    bfs.emplace(begin, 0);
    while (!bfs.empty()) {
        auto [word, k] = bfs.front();
        bfs.pop();
        if (near(word, target)) return k + 1;
        for (auto& other : words)
            if (near(word, other) && old.insert(other).second) bfs.emplace(other, k + 1);
    }
    return 0;
}
