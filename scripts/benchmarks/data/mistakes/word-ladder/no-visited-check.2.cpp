#include <bits/stdc++.h>
using namespace std;

int solution(string begin, string target, vector<string> words)
{
    set<string> now;
    now.insert(begin);
    int turn = 0;
    while (now.size() > 0)
    {
        if (now.count(target)) return turn;
        set<string> later;
        for (auto x : now)
            for (auto y : words)
            {
                int same = 0;
                for (size_t k = 0; k < x.length(); k++) same += x[k] == y[k];
                if (same + 1 == (int)x.length()) later.insert(y);
            }
        now = later;
        turn++;
    }
    return 0;
}
