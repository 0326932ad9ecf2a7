// The reference: it answers every case that has no `expected`.
#include <vector>

long long solution(std::vector<int> numbers) {
    long long sum = 0;
    for (const int number : numbers) sum += number;
    return sum;
}
