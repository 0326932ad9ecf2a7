#include <cstdio>
#include <map>
#include <queue>
typedef long long ll;

int main() {
  ll s, t;
  scanf("%lld%lld", &s, &t);
  std::map<ll, int> dist;
  std::queue<ll> todo;
  dist[s] = 0;
  todo.push(s);
  while (todo.size()) {
    ll u = todo.front();
    todo.pop();
    for (ll v : {u * 2, u * 10 + 1}) {
      if (v > t || dist.count(v)) continue;
      dist[v] = dist[u] + 1;
      todo.push(v);
    }
  }
  printf("%d", dist.count(t) ? dist[t] : -1);
}
