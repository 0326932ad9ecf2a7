#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<string> maze(n);
    for (auto& line : maze) cin >> line;
    vector<vector<int>> best(n, vector<int>(m, 0));
    int rowStep[] = {1, -1, 0, 0};
    int colStep[] = {0, 0, 1, -1};
    queue<pair<int, int>> pending;
    pending.push({0, 0});
    best[0][0] = 1;
    while (!pending.empty()) {
        int row = pending.front().first, col = pending.front().second;
        pending.pop();
        for (int i = 0; i < 4; i++) {
            int r = row + rowStep[i], c = col + colStep[i];
            if (maze[r][c] == '1' && best[r][c] == 0) {
                best[r][c] = best[row][col] + 1;
                pending.push({r, c});
            }
        }
    }
    cout << best[n - 1][m - 1] << endl;
}
