#include <cstdio>

int road[111][111], when[111][111];

int main()
{
    int H, W;
    scanf("%d %d", &H, &W);
    for (int y = 1; y <= H; y++)
        for (int x = 1; x <= W; x++)
            scanf("%d", &road[y][x]);
    when[1][1] = 1;
    for (int t = 1; t <= H * W && !when[H][W]; t++)
        for (int y = 1; y <= H; y++)
            for (int x = 1; x <= W; x++)
            {
                if (when[y][x] != t) continue;
                if (road[y - 1][x] && !when[y - 1][x]) when[y - 1][x] = t + 1;
                if (road[y][x - 1] && !when[y][x - 1]) when[y][x - 1] = t + 1;
                if (road[y + 1][x] && !when[y + 1][x]) when[y + 1][x] = t + 1;
                if (road[y][x + 1] && !when[y][x + 1]) when[y][x + 1] = t + 1;
            }
    printf("%d\n", when[H][W]);
}
