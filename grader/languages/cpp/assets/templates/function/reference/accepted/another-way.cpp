// Every solution in this folder must get full marks within half the time limit.
#include <numeric>
#include <vector>

long long solution(std::vector<int> numbers) {
    return std::accumulate(numbers.begin(), numbers.end(), 0LL);
}
