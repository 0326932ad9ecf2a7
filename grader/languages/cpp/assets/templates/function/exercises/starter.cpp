#include <vector>

long long solution(std::vector<int> numbers) {
    // Your code goes here.
    return -1;
}
