#include <cstdio>

int main()
{
    int a, b, c;
    scanf("%d %d", &a, &b);
    for (c = 1; b > a; c++)
    {
        if (b % 2 == 1)
            b /= 10;
        else
            b /= 2;
    }
    if (b < a)
        puts("-1");
    else
        printf("%d\n", c);
}
