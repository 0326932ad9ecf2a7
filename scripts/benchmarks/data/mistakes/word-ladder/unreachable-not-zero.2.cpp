#include <map>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int distanceOf(const string& s, const string& t) {
	int r = 0;
	for (size_t i = 0; i != s.size(); ++i) r += (s[i] != t[i]);
	return r;
}

int solution(string begin, string target, vector<string> words) {
	map<string, int> steps;
	queue<string> line;
	steps[begin] = 0;
	line.push(begin);
	while (!line.empty()) {
		string here = line.front();
		line.pop();
		for (const string& there : words) {
			if (steps.count(there) == 0 && distanceOf(here, there) == 1) {
				steps[there] = steps[here] + 1;
				line.push(there);
			}
		}
	}
	if (steps.count(target)) return steps[target];
	return -1;
}
