#include <iostream>

// Returns '.', '#' or 'E'. std::endl flushes the question.
char ask(int row, int column) {
    std::cout << "? " << row << ' ' << column << std::endl;
    char cell = '#';
    std::cin >> cell;
    return cell;
}

int main() {
    int n, m, start_row, start_column, budget;
    std::cin >> n >> m >> start_row >> start_column >> budget;

    // Your code goes here: the fewest steps to an exit, or -1.
    int answer = 0;

    std::cout << "! " << answer << std::endl;
}
