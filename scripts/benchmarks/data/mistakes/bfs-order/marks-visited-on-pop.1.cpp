#include <bits/stdc++.h>
using namespace std;
vector<int> v[100001];
int when[100001];
int main()
{
    ios_base::sync_with_stdio(false); cin.tie(NULL);
    int N, M, R, t = 0;
    cin >> N >> M >> R;
    for (int i = 0; i < M; i++)
    {
        int s, e; cin >> s >> e;
        v[s].push_back(e); v[e].push_back(s);
    }
    for (int i = 1; i <= N; i++) sort(v[i].begin(), v[i].end());
    queue<int> q;
    q.push(R);
    while (!q.empty())
    {
        int cur = q.front(); q.pop();
        when[cur] = ++t;
        for (int i = 0; i < v[cur].size(); i++)
            if (when[v[cur][i]] == 0) q.push(v[cur][i]);
    }
    for (int i = 1; i <= N; i++) cout << when[i] << "\n";
}
