// One sorted array of edges for the graph, and an array for the queue: a rank is a place in it.
#include <algorithm>
#include <cstdio>
#include <utility>

std::pair<int, int> edges[400001];
int line[100001], place[100001];

int main() {
    int n, m, r;
    std::scanf("%d %d %d", &n, &m, &r);
    for (int i = 0; i < m; ++i) {
        int u, v;
        std::scanf("%d %d", &u, &v);
        edges[i] = {u, v};
        edges[m + i] = {v, u};
    }
    std::sort(edges, edges + 2 * m);
    int last = 0;
    line[place[r] = ++last] = r;
    for (int first = 1; first <= last; ++first) {
        auto edge = std::lower_bound(edges, edges + 2 * m, std::make_pair(line[first], 0));
        for (; edge->first == line[first]; ++edge)
            if (!place[edge->second]) line[place[edge->second] = ++last] = edge->second;
    }
    for (int i = 1; i <= n; ++i) std::printf("%d\n", place[i]);
}
