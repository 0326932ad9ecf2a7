#include <iostream>
#include <set>
using namespace std;

int main()
{
  set<int> around[1005];
  int turn[1005] = {0};
  int fifo[1005];
  int points, pairs, begin;
  cin >> points >> pairs >> begin;
  for (int p = 0; p < pairs; p++) {
    int one, two;
    cin >> one >> two;
    around[one].insert(two);
    around[two].insert(one);
  }
  int front = 0, rear = 0;
  fifo[rear++] = begin;
  turn[begin] = rear;
  while (front != rear) {
    int got = fifo[front++];
    for (int z : around[got])
      if (turn[z] < 1) { fifo[rear++] = z; turn[z] = rear; }
  }
  for (int p = 1; p <= points; p++) cout << turn[p] << endl;
}
