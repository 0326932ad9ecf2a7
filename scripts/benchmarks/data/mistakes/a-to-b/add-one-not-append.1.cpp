#include <iostream>
using namespace std;

int main() {
	long a, b;
	cin >> a >> b;
	int ans = 1;
	while (a < b) {
		if (b % 2 == 0 && b / 2 >= a)
			b /= 2;
		else if (b % 10 == 1)
			b -= 1;
		else {
			ans = -1;
			break;
		}
		ans++;
	}
	cout << ans << endl;
}
