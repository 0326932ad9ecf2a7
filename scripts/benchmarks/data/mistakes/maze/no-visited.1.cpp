#include <iostream>
#include <queue>
using namespace std;

class Walker {
public:
    int row, col, cells;
    Walker(int r, int c, int n) : row(r), col(c), cells(n) {}
};

char plan[150][150];

int main() {
    int n, m;
    cin >> n >> m;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) cin >> plan[r][c];
    queue<Walker> all;
    all.push(Walker(1, 1, 1));
    while (all.front().row != n || all.front().col != m) {
        Walker w = all.front();
        all.pop();
        if (plan[w.row + 1][w.col] == '1') all.push(Walker(w.row + 1, w.col, w.cells + 1));
        if (plan[w.row - 1][w.col] == '1') all.push(Walker(w.row - 1, w.col, w.cells + 1));
        if (plan[w.row][w.col + 1] == '1') all.push(Walker(w.row, w.col + 1, w.cells + 1));
        if (plan[w.row][w.col - 1] == '1') all.push(Walker(w.row, w.col - 1, w.cells + 1));
    }
    cout << all.front().cells << endl;
}
