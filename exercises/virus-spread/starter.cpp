#include <iostream>
#include <vector>

int main() {
    int n, k;
    std::cin >> n >> k;
    std::vector<std::vector<int>> dish(n, std::vector<int>(n));
    for (std::vector<int>& row : dish) {
        for (int& cell : row) std::cin >> cell;
    }
    int s, x, y;
    std::cin >> s >> x >> y;

    // Your code goes here: the virus in dish[x - 1][y - 1] after s seconds, or 0.
    int answer = 0;

    std::cout << answer << '\n';
}
