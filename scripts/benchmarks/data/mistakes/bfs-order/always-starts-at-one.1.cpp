#include <iostream>
#include <queue>
#include <set>
using namespace std;
const int MAX = 100000 + 1;
set<int> road[MAX];
int order_of[MAX], counter = 0;

void BFS(int first) {
    queue<int> line;
    line.push(first);
    order_of[first] = ++counter;
    while (line.size() > 0) {
        for (auto city : road[line.front()]) {
            if (order_of[city] == 0) {
                order_of[city] = ++counter;
                line.push(city);
            }
        }
        line.pop();
    }
}
int main() {
    int n, m, r, c1, c2;
    cin >> n >> m >> r;
    while (m-- > 0) { cin >> c1 >> c2; road[c1].insert(c2); road[c2].insert(c1); }
    BFS(1);
    for (int i = 1; i < n + 1; i++) cout << order_of[i] << endl;
    return 0;
}
