// expect: WA in large
#include <iostream>
#include <string>

int main() {
    std::string reply;
    for (int guess = 1; std::cin >> reply && reply != "right"; ++guess)
        std::cout << guess << std::endl;
}
