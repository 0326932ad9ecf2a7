#include <iostream>
using namespace std;

long long start, target;
int answer;

void dfs(long long num, int count) {
    if (num == target) {
        if (answer == 0 || count < answer) answer = count;
    } else if (num < target) {
        dfs(num * 2, count + 1);
        dfs(num * 10 + 1, count + 1);
    }
}

int main() {
    cin >> start >> target;
    dfs(start, 1);
    cout << answer << '\n';
}
