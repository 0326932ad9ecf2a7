// expect: WA in samples
// Gives one answer, whatever the arguments.
#include <string>
#include <vector>
using namespace std;

int solution(string, string, vector<string>) {
    return 0;
}
