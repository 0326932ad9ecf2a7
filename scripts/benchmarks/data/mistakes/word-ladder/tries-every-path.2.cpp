#include <iostream>
#include <string>
#include <vector>
using namespace std;

int solution(string begin, string target, vector<string> words)
{
    int fewest = 0;
    for (int a = 0; a < (int)words.size(); a++)
    {
        int changes = 0;
        for (int b = 0; b < (int)begin.size(); b++)
            if (begin.at(b) != words.at(a).at(b))
                changes += 1;
        if (changes != 1)
            continue;
        if (words[a] == target)
            return 1;
        vector<string> rest = words;
        rest.erase(rest.begin() + a);
        int sub = solution(words[a], target, rest);
        if (sub != 0 && (fewest == 0 || sub + 1 < fewest))
            fewest = sub + 1;
    }
    return fewest;
}
