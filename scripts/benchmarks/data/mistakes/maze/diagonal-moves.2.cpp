#include <cstdio>
#include <vector>

struct P { int r, c; };
const P dirs[] = {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}};
char s[110][110];

int main()
{
    int R, C;
    scanf("%d%d", &R, &C);
    for (int i = 0; i < R; ++i) scanf("%s", s[i]);
    std::vector<P> wave = {{0, 0}};
    s[0][0] = '2';
    int t = 1;
    while (s[R - 1][C - 1] != '2')
    {
        std::vector<P> fresh;
        for (P p : wave)
            for (P d : dirs)
            {
                P e = {p.r + d.r, p.c + d.c};
                if (e.r >= 0 && e.c >= 0 && s[e.r][e.c] == '1')
                {
                    s[e.r][e.c] = '2';
                    fresh.push_back(e);
                }
            }
        wave = fresh;
        ++t;
    }
    printf("%d\n", t);
}
