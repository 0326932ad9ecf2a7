#include <cstdio>

int shrink(int low, int high)
{
    int moves = 0;
    while (low < high)
    {
        switch (high % 10)
        {
        case 0: case 2: case 4: case 6: case 8:
            high >>= 1;
            ++moves;
            break;
        case 1:
            high = (high - 1) / 10;
            ++moves;
            break;
        }
    }
    return low == high ? moves + 1 : -1;
}

int main()
{
    int low, high;
    scanf("%d%d", &low, &high);
    printf("%d\n", shrink(low, high));
}
