// Breadth-first search from many sources at once. Each level of the search is one second.
#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>

using Dish = std::vector<std::vector<int>>;

struct Cell {
    int row;
    int column;
    int virus;
};

constexpr int directions[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

void spread(Dish& dish, int side, int seconds) {
    std::vector<Cell> sources;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            if (dish[row][column] != 0) sources.push_back({row, column, dish[row][column]});
        }
    }
    // One sort is enough: a level that is in order of virus fills the next one in that order.
    std::sort(sources.begin(), sources.end(), [](Cell a, Cell b) { return a.virus < b.virus; });
    std::queue<Cell> waiting;
    for (const Cell source : sources) waiting.push(source);

    for (int second = 0; second < seconds; ++second) {
        // The cells that join the queue during this second wait for the next.
        for (auto left = waiting.size(); left > 0; --left) {
            const Cell cell = waiting.front();
            waiting.pop();
            for (const auto& [down, right] : directions) {
                const int row = cell.row + down;
                const int column = cell.column + right;
                if (row < 0 || row >= side || column < 0 || column >= side) continue;
                if (dish[row][column] != 0) continue;
                dish[row][column] = cell.virus;
                waiting.push({row, column, cell.virus});
            }
        }
    }
}

int main() {
    int side = 0;
    int kinds = 0;
    std::cin >> side >> kinds;
    Dish dish(side, std::vector<int>(side));
    for (std::vector<int>& line : dish) {
        for (int& virus : line) std::cin >> virus;
    }
    int seconds = 0;
    int row = 0;
    int column = 0;
    std::cin >> seconds >> row >> column;
    spread(dish, side, seconds);
    std::cout << dish[row - 1][column - 1] << '\n';
}
