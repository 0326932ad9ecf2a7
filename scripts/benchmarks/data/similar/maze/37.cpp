// DFS was too slow, so: keep improving the table until nothing changes
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

const int BIG = 999999;
int best[102][102];
string wall[102];

bool improve(int i, int j) {
    if (wall[i][j - 1] == '0') return false;
    int vertical = min(best[i - 1][j], best[i + 1][j]);
    int horizontal = min(best[i][j - 1], best[i][j + 1]);
    int candidate = min(vertical, horizontal) + 1;
    if (candidate >= best[i][j]) return false;
    best[i][j] = candidate;
    return true;
}

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= n; i++) cin >> wall[i];
    for (int i = 0; i < 102; i++)
        for (int j = 0; j < 102; j++) best[i][j] = BIG;
    best[1][1] = 1;

    bool changed = true;
    while (changed) {
        changed = false;
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= m; j++)
                if (improve(i, j)) changed = true;
        for (int i = n; i >= 1; i--)
            for (int j = m; j >= 1; j--)
                if (improve(i, j)) changed = true;
    }
    cout << best[n][m] << endl;
}
