#include <deque>
#include <iostream>
#include <unordered_set>
using namespace std;
using ll = long long;

int bfs(ll src, ll dst) {
    deque<pair<ll, int>> dq;
    unordered_set<ll> seen;
    dq.emplace_back(src, 1);
    while (!dq.empty()) {
        auto [val, d] = dq.front();
        dq.pop_front();
        if (val == dst) return d;
        ll twice = val * 2;
        ll withOne = val + 1;
        if (twice <= dst && seen.insert(twice).second) dq.emplace_back(twice, d + 1);
        if (withOne <= dst && seen.insert(withOne).second) dq.emplace_back(withOne, d + 1);
    }
    return -1;
}

int main() {
    ll src, dst;
    cin >> src >> dst;
    cout << bfs(src, dst) << "\n";
}
