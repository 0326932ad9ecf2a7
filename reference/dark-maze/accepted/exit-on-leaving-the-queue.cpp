// Notices an exit only when it leaves the queue, which takes the most questions that Q allows for.
#include <iostream>
#include <queue>

char cells[302][302];
int steps[302][302];

int main() {
    int n, m, r, c, budget;
    std::cin >> n >> m >> r >> c >> budget;
    cells[r][c] = '.';
    std::queue<int> queue({r * 302 + c});
    for (; !queue.empty(); queue.pop()) {
        r = queue.front() / 302, c = queue.front() % 302;
        if (cells[r][c] == 'E') break;
        for (const int move : {-302, -1, 1, 302}) {
            const int y = (queue.front() + move) / 302, x = (queue.front() + move) % 302;
            if (y < 1 || y > n || x < 1 || x > m || cells[y][x] != 0) continue;
            std::cout << "? " << y << ' ' << x << '\n';  // std::cin flushes std::cout.
            std::cin >> cells[y][x];
            steps[y][x] = steps[r][c] + 1;
            if (cells[y][x] != '#') queue.push(y * 302 + x);
        }
    }
    std::cout << "! " << (queue.empty() ? -1 : steps[r][c]) << '\n';
}
