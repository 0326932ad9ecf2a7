// Keeps each kind's newest cells in a map, which hands the kinds out in order.
#include <iostream>
#include <map>
#include <vector>
using namespace std;

int dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};

int main() {
    int n, k;
    cin >> n >> k;
    map<pair<int, int>, int> dish;
    map<int, vector<pair<int, int>>> fronts;
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= n; j++) {
            cin >> dish[{i, j}];
            if (dish[{i, j}]) fronts[dish[{i, j}]].push_back({i, j});
        }
    }
    int s, x, y;
    cin >> s >> x >> y;
    while (s--) {
        map<int, vector<pair<int, int>>> next;
        for (auto& [virus, cells] : fronts) {
            for (auto [i, j] : cells) {
                for (int d = 0; d < 4; d++) {
                    auto cell = dish.find({i + dx[d], j + dy[d]});
                    if (cell == dish.end() || cell->second) continue;
                    cell->second = virus;
                    next[virus].push_back(cell->first);
                }
            }
        }
        fronts = next;
    }
    cout << dish[{x, y}] << endl;
}
