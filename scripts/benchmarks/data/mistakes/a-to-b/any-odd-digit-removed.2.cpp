#include <iostream>
using namespace std;

bool isEven(long long n) { return n % 2 == 0; }

int countBack(long long small, long long big) {
  if (big == small) return 1;
  if (big < small) return -1;
  long long before = isEven(big) ? big / 2 : (big - 1) / 10;
  int rest = countBack(small, before);
  if (rest == -1) return -1;
  return rest + 1;
}

int main() {
  long long numA, numB;
  cin >> numA >> numB;
  cout << countBack(numA, numB) << endl;
  return 0;
}
