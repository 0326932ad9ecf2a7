#include <iostream>
#include <queue>
#include <utility>
using namespace std;

int main() {
    int a, b;
    cin >> a >> b;
    queue<pair<int, int>> waiting;
    waiting.push({a, 1});
    while (!waiting.empty()) {
        auto [value, length] = waiting.front();
        waiting.pop();
        if (value == b) {
            cout << length << endl;
            return 0;
        }
        int doubled = value * 2;
        int appended = value * 10 + 1;
        if (doubled <= b) waiting.push({doubled, length + 1});
        if (appended <= b) waiting.push({appended, length + 1});
    }
    cout << -1 << endl;
}
