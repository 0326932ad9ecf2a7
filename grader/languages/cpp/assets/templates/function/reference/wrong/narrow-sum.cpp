// expect: WA only in large
// Keeps the sum in 32 bits. The first line names a verdict, and the group that must give it.
#include <vector>

long long solution(std::vector<int> numbers) {
    unsigned sum = 0;
    for (const int number : numbers) sum += number;
    return sum;
}
