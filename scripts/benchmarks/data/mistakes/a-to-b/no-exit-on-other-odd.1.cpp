#include <iostream>
using namespace std;

int main(void) {
	int A, B;
	cin >> A >> B;
	long long cnt = 1;
	while (true) {
		if (B == A) {
			cout << cnt;
			break;
		}
		if (B < A) {
			cout << -1;
			break;
		}
		if (B % 10 == 1) B /= 10;
		else if (B % 2 == 0) B /= 2;
		cnt++;
	}
}
