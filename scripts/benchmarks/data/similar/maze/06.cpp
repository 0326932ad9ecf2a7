#include <iostream>
#include <queue>
#include <string>
#include <vector>

class Maze {
public:
    Maze(int rows, int cols) : rows_(rows), cols_(cols), cells_(rows) {}

    void read(std::istream& in) {
        for (auto& line : cells_) {
            in >> line;
        }
    }

    bool isOpen(int row, int col) const {
        return row >= 0 && row < rows_ && col >= 0 && col < cols_ && cells_[row][col] == '1';
    }

    int shortestPath() const;

private:
    struct Position {
        int row;
        int col;
    };

    int rows_;
    int cols_;
    std::vector<std::string> cells_;
};

int Maze::shortestPath() const {
    static const Position moves[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    std::vector<std::vector<int>> length(rows_, std::vector<int>(cols_, -1));
    std::queue<Position> frontier;

    frontier.push(Position{0, 0});
    length[0][0] = 1;

    while (!frontier.empty()) {
        const Position here = frontier.front();
        frontier.pop();
        for (const Position& step : moves) {
            const Position there{here.row + step.row, here.col + step.col};
            if (isOpen(there.row, there.col) && length[there.row][there.col] < 0) {
                length[there.row][there.col] = length[here.row][here.col] + 1;
                frontier.push(there);
            }
        }
    }
    return length.back().back();
}

int main() {
    int rows = 0;
    int cols = 0;
    std::cin >> rows >> cols;

    Maze maze(rows, cols);
    maze.read(std::cin);
    std::cout << maze.shortestPath() << std::endl;
    return 0;
}
