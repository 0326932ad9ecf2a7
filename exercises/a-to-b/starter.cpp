#include <iostream>

int main() {
    int a, b;
    std::cin >> a >> b;

    // Your code goes here: the fewest steps from a to b plus 1, or -1 if there is no way.
    int answer = 0;

    std::cout << answer << '\n';
}
