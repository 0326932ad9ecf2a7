#include <iostream>
using namespace std;

int N, M;
char g[101][101];
int reached[101][101];

void search(int r, int c, int count) {
    if (r < 0 || r >= N || c < 0 || c >= M) return;
    if (g[r][c] == '0' || reached[r][c] != 0) return;
    reached[r][c] = count;
    search(r + 1, c, count + 1);
    search(r, c + 1, count + 1);
    search(r - 1, c, count + 1);
    search(r, c - 1, count + 1);
}

int main() {
    cin >> N >> M;
    for (int r = 0; r < N; r++) cin >> g[r];
    search(0, 0, 1);
    cout << reached[N - 1][M - 1] << endl;
}
