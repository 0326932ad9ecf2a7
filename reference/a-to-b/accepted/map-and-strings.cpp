// Contest habits: one header for everything, a map of distances, the digit appended as text.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;

map<ll, int> dist;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(NULL);
    ll a, b;
    cin >> a >> b;
    queue<ll> q;
    q.push(a);
    dist[a] = 1;
    while (!q.empty()) {
        ll x = q.front(); q.pop();
        for (ll y : {x * 2, stoll(to_string(x) + "1")}) {
            if (y > b || dist.count(y)) continue;
            dist[y] = dist[x] + 1;
            q.push(y);
        }
    }
    cout << (dist.count(b) ? dist[b] : -1) << " " << endl;
    return 0;
}
