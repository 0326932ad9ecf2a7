// Depth-first search is right here, because there is never more than one way to a number.
#include <cstdio>

long long goal;
int answer = -1;

void search(long long value, int length) {
    if (value > goal) return;
    if (value == goal) answer = length;
    search(value * 2, length + 1);
    search(value * 10 + 1, length + 1);
}

int main() {
    long long start;
    scanf("%lld %lld", &start, &goal);
    search(start, 1);
    printf("%d", answer);
}
