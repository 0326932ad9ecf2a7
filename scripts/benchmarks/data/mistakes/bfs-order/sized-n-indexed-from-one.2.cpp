#include <bits/stdc++.h>
using namespace std;
struct Vertex { set<int> out; int rank = 0; };

int main() {
	int V, E, S;
	scanf("%d%d%d", &V, &E, &S);
	vector<Vertex> G(V);
	for (int x, y; E--;) {
		scanf("%d%d", &x, &y);
		G.at(x).out.insert(y);
		G.at(y).out.insert(x);
	}
	vector<int> seq(1, S);
	G.at(S).rank = 1;
	for (int i = 0; i < (int)seq.size(); i++)
		for (int j : G.at(seq[i]).out) {
			if (G.at(j).rank) continue;
			seq.push_back(j);
			G.at(j).rank = seq.size();
		}
	for (int i = 1; i <= V; i++) printf("%d\n", G.at(i).rank);
}
