#include <iostream>
#include <queue>
#include <utility>
using namespace std;

int main() {
    long long a, b;
    cin >> a >> b;
    queue<pair<long long, int>> waiting;
    waiting.push({a, 1});
    while (!waiting.empty()) {
        auto [value, length] = waiting.front();
        waiting.pop();
        if (value == b) {
            cout << length << endl;
            return 0;
        }
        long long doubled = value * 2;
        long long appended = value * 10 + 1;
        if (doubled <= b) waiting.push({doubled, length + 1});
        if (appended <= b) waiting.push({appended, length + 1});
    }
    cout << -1 << endl;
}
