#include <iostream>

int main() {
    int n;
    std::cin >> n;
    std::cout << 1 << std::endl;  // std::endl flushes the guess.
}
