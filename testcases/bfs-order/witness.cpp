// The queue, step by step.
#include <cstdio>

constexpr int most = 16;
bool joined[most + 1][most + 1], visited[most + 1];

int main() {
    int n, m, root;
    if (std::scanf("%d %d %d", &n, &m, &root) != 3) return 1;
    if (n > most) return 0;
    for (int u, v; std::scanf("%d %d", &u, &v) == 2;) joined[u][v] = joined[v][u] = true;

    int queue[most] = {root}, size = 1;
    visited[root] = true;
    for (int head = 0; head < size; ++head) {
        const int before = size;
        for (int v = 1; v <= n; ++v) {
            if (!joined[queue[head]][v] || visited[v]) continue;
            visited[v] = true;
            queue[size++] = v;
        }
        std::printf("take %d, add%s", queue[head], size == before ? " nothing" : "");
        for (int i = before; i < size; ++i) std::printf(" %d", queue[i]);
        std::printf("\n");
    }
    std::printf("The order of visits:");
    for (int i = 0; i < size; ++i) std::printf(" %d", queue[i]);
    std::printf("\n");
}
