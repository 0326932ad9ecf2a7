/*
 * Homework: Maze
 * Idea: every open cell is a vertex, neighbours are joined by an edge.
 * Then run the BFS from the lecture on the adjacency list.
 */
#include <iostream>
#include <list>
#include <string>
#include <vector>
using namespace std;

vector<vector<int> > adj;

void addEdge(int u, int v) {
    adj[u].push_back(v);
    adj[v].push_back(u);
}

int shortest(int source, int target) {
    vector<int> distance(adj.size(), -1);
    list<int> pending;
    distance[source] = 0;
    pending.push_back(source);
    while (!pending.empty()) {
        int u = pending.front();
        pending.pop_front();
        for (size_t i = 0; i < adj[u].size(); i++) {
            int v = adj[u][i];
            if (distance[v] == -1) {
                distance[v] = distance[u] + 1;
                pending.push_back(v);
            }
        }
    }
    return distance[target];
}

int main() {
    int n, m;
    cin >> n >> m;
    vector<string> lines(n);
    for (int i = 0; i < n; i++) cin >> lines[i];

    adj.resize(n * m);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            if (lines[i][j] == '0') continue;
            if (i + 1 < n && lines[i + 1][j] == '1') addEdge(i * m + j, (i + 1) * m + j);
            if (j + 1 < m && lines[i][j + 1] == '1') addEdge(i * m + j, i * m + j + 1);
        }
    }

    // edges + 1 = cells
    cout << shortest(0, n * m - 1) + 1 << endl;
    return 0;
}
