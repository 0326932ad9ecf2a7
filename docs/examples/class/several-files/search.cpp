#include "search.h"

int shortest_way(long long value, long long goal) {
    if (value > goal) return -1;
    if (value == goal) return 1;
    int rest = shortest_way(value * 2, goal);
    if (rest < 0) rest = shortest_way(value * 10 + 1, goal);
    return rest < 0 ? -1 : rest + 1;
}
