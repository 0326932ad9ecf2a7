#include <string>
#include <vector>
#include <queue>
using namespace std;

int solution(string begin, string target, vector<string> words) {
    queue<pair<int, string> > wait;
    vector<char> gone(words.size());
    wait.push(make_pair(0, begin));
    while (wait.front().second != target) {
        pair<int, string> f = wait.front();
        wait.pop();
        for (int w = 0; w < words.size(); w++) {
            int bad = 0;
            for (int l = 0; l < target.size(); l++)
                bad += f.second[l] != words[w][l];
            if (bad == 1 and not gone[w]) {
                gone[w] = 1;
                wait.push(make_pair(f.first + 1, words[w]));
            }
        }
    }
    return wait.empty() ? 0 : wait.front().first;
}
