#include <stdio.h>

int pass[30][30];
int num[30][30];
int list[10010][2];

int main() {
    int n, m, in = 1, out = 0;
    int way[4][2] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            scanf("%1d", &pass[i][j]);
    list[0][0] = list[0][1] = 1;
    num[1][1] = 1;
    while (out < in) {
        int u = list[out][0], v = list[out][1];
        out++;
        for (int w = 0; w < 4; w++) {
            int i = u + way[w][0], j = v + way[w][1];
            if (i >= 1 && i <= n && j >= 1 && j <= m && pass[i][j] == 1 && num[i][j] == 0) {
                num[i][j] = num[u][v] + 1;
                list[in][0] = i;
                list[in][1] = j;
                in++;
            }
        }
    }
    printf("%d\n", num[n][m]);
}
