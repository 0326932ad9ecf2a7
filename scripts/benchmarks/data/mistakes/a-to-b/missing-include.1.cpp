#include <iostream>
using namespace std;

int main()
{
  long long begin_num, end_num;
  cin >> begin_num >> end_num;
  queue<long long> nums;
  nums.push(begin_num);
  int round = 0;
  while (!nums.empty())
  {
    round++;
    for (int left = nums.size(); left > 0; left--)
    {
      long long f = nums.front();
      nums.pop();
      if (f == end_num) { cout << round; return 0; }
      if (f < end_num) { nums.push(2 * f); nums.push(10 * f + 1); }
    }
  }
  cout << -1;
}
