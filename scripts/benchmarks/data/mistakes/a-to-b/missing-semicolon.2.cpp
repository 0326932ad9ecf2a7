#include <bits/stdc++.h>
using namespace std;

struct Node {
	long long num;
	int depth;
}

int main() {
	long long s, e;
	scanf("%lld %lld", &s, &e);
	stack<Node> st;
	st.push({s, 1});
	int found = -1;
	while (!st.empty()) {
		Node t = st.top();
		st.pop();
		if (t.num == e) found = t.depth;
		if (t.num >= e) continue;
		st.push({t.num * 2, t.depth + 1});
		st.push({t.num * 10 + 1, t.depth + 1});
	}
	printf("%d", found);
}
