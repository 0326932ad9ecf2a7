#include <iostream>
#include <string>
using namespace std;

int n, m, minimum = 1000000;
string land[105];
bool used[105][105];
int di[4] = {0, 1, 0, -1};
int dj[4] = {1, 0, -1, 0};

void dfs(int i, int j, int depth) {
    if (i == n - 1 && j == m - 1) {
        if (depth < minimum) minimum = depth;
        return;
    }
    used[i][j] = true;
    for (int k = 0; k < 4; k++) {
        int ni = i + di[k], nj = j + dj[k];
        if (ni < 0 || nj < 0 || ni >= n || nj >= m) continue;
        if (land[ni][nj] == '1' && !used[ni][nj]) dfs(ni, nj, depth + 1);
    }
    used[i][j] = false;
}

int main() {
    cin >> n >> m;
    for (int i = 0; i < n; i++) cin >> land[i];
    dfs(0, 0, 1);
    cout << minimum << "\n";
}
