#include <iostream>
#include <vector>

int main() {
    int a, b, c;
    std::cin >> a >> b >> c;

    // Your code goes here: what the third jug can hold while the first is empty, ascending.
    std::vector<int> amounts;

    for (const int amount : amounts) std::cout << amount << ' ';
    std::cout << '\n';
}
