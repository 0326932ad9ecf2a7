#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    int N, M, R;
    cin >> N >> M >> R;
    vector<vector<int>> board(N + 1, vector<int>(N + 1, 0));
    vector<int> result(N + 1, 0);
    while (M--) {
        int row, col;
        cin >> row >> col;
        board[row][col] = board[col][row] = 1;
    }
    queue<int> bfs;
    bfs.push(R);
    int rank = result[R] = 1;
    while (!bfs.empty()) {
        int row = bfs.front();
        bfs.pop();
        for (int col = 1; col <= N; col++)
            if (board[row][col] == 1 && result[col] == 0) {
                result[col] = ++rank;
                bfs.push(col);
            }
    }
    for (int i = 1; i <= N; i++) cout << result[i] << '\n';
}
