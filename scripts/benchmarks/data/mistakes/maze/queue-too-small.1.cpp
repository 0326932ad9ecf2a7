#include <iostream>
using namespace std;

struct Entry { int r, c, len; };
char wall[110][110];
Entry myQueue[1000];
int first = 0, last = 0;

void enqueue(int r, int c, int len)
{
  if (wall[r][c] == '1')
  {
    wall[r][c] = '#';
    myQueue[last++] = {r, c, len};
  }
}

int main()
{
  int rowCount, colCount;
  cin >> rowCount >> colCount;
  for (int r = 1; r <= rowCount; r++)
    for (int c = 1; c <= colCount; c++) cin >> wall[r][c];
  enqueue(1, 1, 1);
  while (first != last)
  {
    Entry e = myQueue[first++];
    if (e.r == rowCount && e.c == colCount) { cout << e.len << endl; break; }
    enqueue(e.r, e.c - 1, e.len + 1);
    enqueue(e.r, e.c + 1, e.len + 1);
    enqueue(e.r - 1, e.c, e.len + 1);
    enqueue(e.r + 1, e.c, e.len + 1);
  }
}
