#include <iostream>
#include <queue>
using namespace std;
typedef unsigned long long big;

int main() {
    big init, want;
    cin >> init >> want;
    queue<big> numbers;
    queue<int> counts;
    numbers.push(init);
    counts.push(1);
    while (!numbers.empty() && numbers.front() != want) {
        numbers.push(numbers.front() * 2);
        numbers.push(numbers.front() * 10 + 1);
        counts.push(counts.front() + 1);
        counts.push(counts.front() + 1);
        numbers.pop();
        counts.pop();
    }
    if (numbers.empty()) cout << "-1\n";
    else cout << counts.front() << "\n";
}
