#include <iostream>
#include <queue>
#include <string>
using namespace std;

const int SIZE = 100;

int row, col;
bool road[SIZE][SIZE];
int visit_cnt[SIZE][SIZE];
int move_r[4] = { 0, 0, -1, 1 };
int move_c[4] = { -1, 1, 0, 0 };

void Input();
void Solve();
bool InRange(int r, int c);

int main()
{
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cout.tie(nullptr);

    Input();
    Solve();

    return 0;
}

void Input()
{
    string line;
    cin >> row >> col;
    for (int r = 0; r < row; r++)
    {
        cin >> line;
        for (int c = 0; c < col; c++)
        {
            if (line[c] == '1') road[r][c] = true;
            else road[r][c] = false;
        }
    }
}

bool InRange(int r, int c)
{
    if (r < 0 || r >= row) return false;
    if (c < 0 || c >= col) return false;
    return true;
}

void Solve()
{
    queue<pair<int, int>> que;
    que.push(make_pair(0, 0));
    visit_cnt[0][0] = 1;

    while (que.empty() == false)
    {
        int cur_r = que.front().first;
        int cur_c = que.front().second;
        que.pop();

        if (cur_r == row - 1 && cur_c == col - 1) break;

        for (int d = 0; d < 4; d++)
        {
            int next_r = cur_r + move_r[d];
            int next_c = cur_c + move_c[d];

            if (InRange(next_r, next_c) && road[next_r][next_c] && visit_cnt[next_r][next_c] == 0)
            {
                que.push(make_pair(next_r, next_c));
                visit_cnt[next_r][next_c] = visit_cnt[cur_r][cur_c] + 1;
            }
        }
    }

    cout << visit_cnt[row - 1][col - 1] << '\n';
}
