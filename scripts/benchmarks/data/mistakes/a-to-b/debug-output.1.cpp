#include <iostream>
#include <string>
using namespace std;

int main() {
    int a, b, n = 1;
    cin >> a >> b;
    while (b > a) {
        string s = to_string(b);
        if (s.back() == '1') {
            s.pop_back();
            b = stoi(s);
        }
        else if (b % 2 == 0) b /= 2;
        else b = 0;
        n++;
        cout << "b = " << b << endl;
    }
    if (b != a) n = -1;
    cout << n << endl;
}
