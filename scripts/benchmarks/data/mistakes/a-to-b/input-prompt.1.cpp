#include <iostream>

int main() {
    int first, second;
    std::cout << "Enter A and B: ";
    std::cin >> first >> second;

    int total = 1;
    bool stuck = false;
    while (second > first && !stuck) {
        int last = second % 10;
        if (last == 1) {
            second /= 10;
        } else if (last % 2 == 0) {
            second /= 2;
        } else {
            stuck = true;
        }
        total += 1;
    }
    std::cout << (first == second ? total : -1) << std::endl;
}
