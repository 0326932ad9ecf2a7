#include <stdio.h>
#include <vector>
using namespace std;

int open_cell[12000], total[12000];

int main()
{
    int lines, digits;
    scanf("%d %d", &lines, &digits);
    for (int i = 1; i <= lines; i++)
        for (int j = 1; j <= digits; j++)
            scanf("%1d", &open_cell[i * 102 + j]);
    int jump[4] = {-102, 102, -1, 1};
    vector<int> work(1, 103);
    total[103] = 1;
    for (size_t at = 0; at < work.size(); at++)
        for (int j : jump)
        {
            int to = work[at] + j;
            if (open_cell[to] && total[to] == 0)
            {
                total[to] = total[work[at]] + 1;
                work.pushback(to);
            }
        }
    printf("%d\n", total[lines * 102 + digits]);
}
