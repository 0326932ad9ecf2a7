#include <iostream>
#include <queue>
using namespace std;
#define MAX 1000001

int visited[MAX];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(NULL);
    long long A, B;
    cin >> A >> B;
    queue<long long> Q;
    Q.push(A);
    visited[A] = 1;
    while (!Q.empty()) {
        long long x = Q.front(); Q.pop();
        long long nx[2] = {x * 2, x * 10 + 1};
        for (int i = 0; i < 2; i++) {
            if (nx[i] <= B && visited[nx[i]] == 0) {
                visited[nx[i]] = visited[x] + 1;
                Q.push(nx[i]);
            }
        }
    }
    if (visited[B]) cout << visited[B];
    else cout << -1;
}
