#include <string>
#include <vector>

using namespace std;

int solution(string begin, string target, vector<string> words) {
    // Your code goes here: return the fewest steps from begin to target, or 0 if there is no way.
    return -1;
}
