#include <bits/stdc++.h>
using namespace std;

int solution(string begin, string target, vector<string> words)
{
    vector<string> all;
    all.push_back(begin);
    all.push_back(target);
    for (string s : words) all.push_back(s);
    int N = all.size();
    vector<int> dp(N, 1000);
    dp[0] = 0;
    bool changed = true;
    while (changed)
    {
        changed = false;
        for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++)
            {
                int h = 0;
                for (int c = 0; c < target.size(); c++) if (all[i][c] != all[j][c]) h++;
                if (h == 1 && dp[i] + 1 < dp[j]) { dp[j] = dp[i] + 1; changed = true; }
            }
    }
    return dp[1] == 1000 ? 0 : dp[1];
}
