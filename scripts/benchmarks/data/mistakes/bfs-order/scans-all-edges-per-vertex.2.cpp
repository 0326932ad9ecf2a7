#include <bits/stdc++.h>
using namespace std;

int main() {
    int vertexCount, edgeCount, source;
    cin >> vertexCount >> edgeCount >> source;
    vector<pair<int, int>> arcs;
    for (int i = 0; i < edgeCount; ++i) {
        int a, b;
        cin >> a >> b;
        arcs.emplace_back(a, b);
        arcs.emplace_back(b, a);
    }
    sort(arcs.begin(), arcs.end());
    vector<int> label(vertexCount + 1);
    int nextLabel = 2;
    label[source] = 1;
    queue<int> frontier({source});
    while (!frontier.empty()) {
        const int current = frontier.front();
        frontier.pop();
        for (const auto& arc : arcs) {
            if (arc.first == current && label[arc.second] == 0) {
                label[arc.second] = nextLabel++;
                frontier.push(arc.second);
            }
        }
    }
    for (int i = 1; i <= vertexCount; ++i) cout << label[i] << "\n";
}
