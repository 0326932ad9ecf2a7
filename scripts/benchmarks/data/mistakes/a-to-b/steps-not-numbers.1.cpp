#include <iostream>
using namespace std;

int main()
{
    int A, B;
    int steps = 0;
    cin >> A >> B;

    // go backwards from B
    while (B > A)
    {
        if (B % 2 == 0) B = B / 2;
        else if (B % 10 == 1) B = B / 10;
        else break;
        steps++;
    }

    if (A == B) cout << steps << "\n";
    else cout << -1 << "\n";
    return 0;
}
