#include <iostream>
#include <queue>
#include <string>
using namespace std;

int main()
{
    int tall, wide;
    cin >> tall >> wide;
    string input[100];
    int record[100][100] = {};
    for (int i = 0; i < tall; i++) cin >> input[i];
    int moveX[4] = {1, 0, -1, 0};
    int moveY[4] = {0, -1, 0, 1};
    queue<pair<int, int>> points;
    points.push(make_pair(0, 0));
    record[0][0] = 1;
    while (points.empty() == false)
    {
        int curY = points.front().first, curX = points.front().second;
        points.pop();
        for (int i = 0; i < 4; i++)
        {
            int newY = curY + moveY[i], newX = curX + moveX[i];
            if (newY < 0 || newX < 0 || newY >= tall || newX >= wide) continue;
            if (input[newY][newX] == 1 && record[newY][newX] == 0)
            {
                record[newY][newX] = record[curY][curX] + 1;
                points.push(make_pair(newY, newX));
            }
        }
    }
    cout << record[tall - 1][wide - 1] << endl;
}
