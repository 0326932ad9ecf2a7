#include <iostream>
#include <string>
#include <vector>

int main() {
    int n, m;
    std::cin >> n >> m;
    std::vector<std::string> grid(n);  // grid[row][column] is the character '0' or '1'.
    for (std::string& row : grid) std::cin >> row;

    // Your code goes here: the fewest cells on a way through at most one wall, or -1.
    int answer = 0;

    std::cout << answer << '\n';
}
