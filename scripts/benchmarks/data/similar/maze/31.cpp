#include <iostream>
using namespace std;

struct info {
    int r, c;
} que[100 * 100 + 5];

int R, C, rp, wp;
char mat[100 + 5][100 + 5];
int step[100 + 5][100 + 5];

int Bfs(void)
{
    static int dr[] = { -1, 1, 0, 0 };
    static int dc[] = { 0, 0, -1, 1 };

    rp = wp = 0;
    que[wp++] = { 1, 1 };
    step[1][1] = 1;

    while (rp < wp) {
        info cur = que[rp++];
        for (int i = 0; i < 4; i++) {
            int nr = cur.r + dr[i];
            int nc = cur.c + dc[i];
            if (mat[nr][nc] != '1') continue;
            if (step[nr][nc]) continue;
            step[nr][nc] = step[cur.r][cur.c] + 1;
            if (nr == R && nc == C) return step[nr][nc];
            que[wp++] = { nr, nc };
        }
    }
    return -1; // never happens
}

int main(void)
{
    cin >> R >> C;
    for (int r = 1; r <= R; r++) {
        for (int c = 1; c <= C; c++) cin >> mat[r][c];
    }
    int sol = Bfs();
    cout << sol << endl;
    return 0;
}
