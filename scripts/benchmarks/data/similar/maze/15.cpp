#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

int solution(vector<string> maps) {
    int h = maps.size();
    int w = maps[0].size();
    vector<pair<int, int>> dirs = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    queue<tuple<int, int, int>> q;
    q.push(make_tuple(0, 0, 1));
    maps[0][0] = '0';

    while (!q.empty()) {
        int y, x, cost;
        tie(y, x, cost) = q.front();
        q.pop();
        if (y == h - 1 && x == w - 1) return cost;

        for (auto d : dirs) {
            int ty = y + d.first;
            int tx = x + d.second;
            if (ty >= 0 && tx >= 0 && ty < h && tx < w && maps[ty][tx] == '1') {
                maps[ty][tx] = '0';  // wall it off so we never come back
                q.push(make_tuple(ty, tx, cost + 1));
            }
        }
    }
    return 0;
}

int main() {
    int n, m;
    cin >> n >> m;
    vector<string> maps;
    while (n--) {
        string tmp;
        cin >> tmp;
        maps.push_back(tmp);
    }
    cout << solution(maps);
}
