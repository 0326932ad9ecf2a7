#include <string>
#include <vector>
using namespace std;

int memo[64];

void spread(const string& from, int length, const vector<string>& pool) {
	for (int z = 0; z < (int)pool.size(); z++) {
		int unlike = 0;
		for (int y = 0; y < (int)from.size(); y++) unlike += from[y] == pool[z][y] ? 0 : 1;
		if (unlike == 1 && (memo[z] == 0 || memo[z] > length + 1)) {
			memo[z] = length + 1;
			spread(pool[z], length + 1, pool);
		}
	}
}

int solution(string begin, string target, vector<string> words) {
	for (int& x : memo) x = 0;
	spread(begin, 1, words);
	int answer = 0;
	for (int z = 0; z < (int)words.size(); z++)
		if (target.compare(words[z]) == 0) answer = memo[z];
	return answer;
}
