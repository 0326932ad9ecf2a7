// The towns by their distance from S, which shows that no route is shorter, and one route.
#include <cstdio>

constexpr int most = 16;
bool joined[most + 1][most + 1];
int parent[most + 1];

void print_route(int town) {
    if (parent[town] != town) print_route(parent[town]);
    std::printf(parent[town] == town ? "%d" : "→%d", town);
}

int main() {
    int n, m, start, goal;
    if (std::scanf("%d %d %d %d", &n, &m, &start, &goal) != 4) return 1;
    if (start == goal) {
        std::printf("S is T, so the route is that one town.\n");
        return 0;
    }
    if (n > most) return 0;
    for (int u, v; std::scanf("%d %d", &u, &v) == 2;) joined[u][v] = joined[v][u] = true;

    int queue[most] = {start}, head = 0, size = 1;
    parent[start] = start;
    for (int roads = 1; head < size && parent[goal] == 0; ++roads) {
        for (const int end = size; head < end; ++head) {
            for (int town = 1; town <= n; ++town) {
                if (!joined[queue[head]][town] || parent[town] != 0) continue;
                parent[town] = queue[head];
                queue[size++] = town;
            }
        }
        if (head == size) break;
        std::printf("%d road%s from %d:", roads, roads == 1 ? "" : "s", start);
        for (int i = head; i < size; ++i) std::printf(" %d", queue[i]);
        std::printf("\n");
    }
    if (parent[goal] == 0) {
        std::printf("No other town can be reached from %d.\n", start);
    } else {
        std::printf("One shortest route: ");
        print_route(goal);
        std::printf("\n");
    }
}
