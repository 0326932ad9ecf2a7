#include <cstdio>
#include <vector>
using namespace std;

struct Item { long long value; int length; };

int main(void)
{
    long long n, m;
    scanf("%lld %lld", &n, &m);
    vector<Item> list;
    list.push_back({n, 1});
    for (int i = 0; i < (int)list.size(); i++)
    {
        Item it = list[i];
        if (it.value == m)
        {
            printf("%d\n", it.length);
            break;
        }
        if (it.value > m) continue;
        list.push_back({it.value * 10 + 1, it.length + 1});
        list.push_back({it.value * 2, it.length + 1});
    }
    return 0;
}
