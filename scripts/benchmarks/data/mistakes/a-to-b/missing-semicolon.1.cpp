#include <iostream>
using namespace std;

int main() {
    int x, y;
    cin >> x >> y;
    int result = 1;
    while (x != y) {
        if (y < x || (y % 2 != 0 && y % 10 != 1)) {
            cout << -1 << endl;
            return 0;
        }
        if (y % 10 == 1) y = y / 10;
        else y = y / 2;
        result++
    }
    cout << result << endl;
    return 0;
}
