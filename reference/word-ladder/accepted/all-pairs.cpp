// Floyd-Warshall over the words, with the arguments taken by reference.
#include <algorithm>
#include <string>
#include <vector>
using namespace std;

bool adjacent(const string& a, const string& b) {
    int differences = 0;
    for (size_t i = 0; i < a.size(); i++) differences += a[i] != b[i];
    return differences == 1;
}

int solution(const string& begin, const string& target, const vector<string>& words) {
    const int far = 1000;
    vector<string> all = words;
    all.push_back(begin);
    const int n = all.size();
    vector<vector<int>> steps(n, vector<int>(n, far));
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (adjacent(all[i], all[j])) steps[i][j] = 1;
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) steps[i][j] = min(steps[i][j], steps[i][k] + steps[k][j]);
    for (int i = 0; i < n; i++)
        if (all[i] == target && steps[n - 1][i] < far) return steps[n - 1][i];
    return 0;
}
