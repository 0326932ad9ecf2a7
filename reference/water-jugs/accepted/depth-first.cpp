// Depth-first search is right here: the task asks what can be reached, not in how few pours.
// Two amounts make a state, since the rest of the water is in the third jug.
#include <cstdio>

int A, B, C;
bool seen[201][201];

int least(int x, int y) { return x < y ? x : y; }

void search(int a, int b) {
    if (seen[a][b]) return;
    seen[a][b] = true;
    int c = C - a - b;
    search(a - least(a, B - b), b + least(a, B - b));
    search(a + least(b, A - a), b - least(b, A - a));
    search(least(A, a + c), b);
    search(a, least(B, b + c));
    search(0, b);
    search(a, 0);
}

int main() {
    scanf("%d %d %d", &A, &B, &C);
    search(0, 0);
    for (int b = B; b >= 0; --b)
        if (seen[0][b]) printf("%d ", C - b);
}
