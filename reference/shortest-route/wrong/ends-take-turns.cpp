// expect: WA only in shortest
// Searches from both ends, a town at a time instead of a level, and stops at the first meeting.
#include <cstdio>
#include <deque>
#include <vector>
using namespace std;

vector<int> graph[100001];
int parent[2][100001];

int main() {
    int n, m, s, t;
    scanf("%d %d %d %d", &n, &m, &s, &t);
    for (int i = 0; i < m; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        graph[u].push_back(v);
        graph[v].push_back(u);
    }
    deque<int> waiting[2] = {{s}, {t}};
    parent[0][s] = parent[1][t] = -1;
    int meeting = s == t ? s : 0;
    for (int side = 0; meeting == 0 && !waiting[side].empty(); side = 1 - side) {
        int town = waiting[side].front();
        waiting[side].pop_front();
        for (int next : graph[town]) {
            if (meeting != 0 || parent[side][next] != 0) continue;
            parent[side][next] = town;
            waiting[side].push_back(next);
            if (parent[1 - side][next] != 0) meeting = next;
        }
    }
    if (meeting == 0) {
        puts("-1");
        return 0;
    }
    deque<int> route;
    for (int town = meeting; town > 0; town = parent[0][town]) route.push_front(town);
    for (int town = parent[1][meeting]; town > 0; town = parent[1][town]) route.push_back(town);
    printf("%zu\n", route.size());
    for (int town : route) printf("%d ", town);
}
