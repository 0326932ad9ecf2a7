// expect: WA only in budget, long-ways
// Remembers only open cells, and so asks about a wall from each side.
#include <iostream>
#include <queue>
#include <vector>

struct Visit {
    int row, column, steps;
};

char ask(int row, int column) {
    std::cout << "? " << row << ' ' << column << std::endl;
    char cell;
    std::cin >> cell;
    return cell;
}

int nearest_exit(int n, int m, int start_row, int start_column) {
    const int down[] = {1, 0, -1, 0};
    const int across[] = {0, 1, 0, -1};
    std::vector<std::vector<bool>> known(n + 1, std::vector<bool>(m + 1));
    known[start_row][start_column] = true;
    std::queue<Visit> queue;
    queue.push({start_row, start_column, 0});
    while (!queue.empty()) {
        const Visit at = queue.front();
        queue.pop();
        for (int way = 0; way < 4; ++way) {
            const int row = at.row + down[way];
            const int column = at.column + across[way];
            if (row < 1 || row > n || column < 1 || column > m || known[row][column]) continue;
            const char cell = ask(row, column);
            known[row][column] = cell != '#';
            if (cell == 'E') return at.steps + 1;
            if (cell == '.') queue.push({row, column, at.steps + 1});
        }
    }
    return -1;
}

int main() {
    int n, m, start_row, start_column, budget;
    std::cin >> n >> m >> start_row >> start_column >> budget;
    const int steps = nearest_exit(n, m, start_row, start_column);
    std::cout << "! " << steps << std::endl;
}
