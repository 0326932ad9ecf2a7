#include <string>
#include <vector>
using namespace std;

int solution(string begin, string target, vector<string> words) {
	string arr[200];
	int lv[200], mark[200] = {0};
	int s = 0, e = 1, size = words.size();
	arr[0] = begin;
	lv[0] = 0;
	for (; s < e; s++) {
		if (arr[s] == target) return lv[s];
		for (int x = size; x >= 0; x--) {
			string nx = words.at(x);
			int c = 0;
			for (int y = 0; y < nx.length(); y++)
				if (nx[y] != arr[s][y]) c++;
			if (c == 1 && !mark[x]) {
				mark[x] = 1;
				arr[e] = nx;
				lv[e++] = lv[s] + 1;
			}
		}
	}
	return 0;
}
