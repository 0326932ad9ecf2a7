#include <bits/stdc++.h>
using namespace std;

bool linked(string p, string q) {
  bool x = p[0] == q[0], y = p[1] == q[1], z = p[2] == q[2];
  return (x && y && !z) || (x && !y && z) || (!x && y && z);
}

int solution(string begin, string target, vector<string> words) {
  int total = words.size();
  int cost[60];
  for (int i = 0; i < total; i++) cost[i] = linked(begin, words[i]) ? 1 : 0;
  for (int round = 1; round <= total; round++)
    for (int i = 0; i < total; i++)
      for (int j = 0; j < total; j++)
        if (cost[i] == round && cost[j] == 0 && linked(words[i], words[j]))
          cost[j] = round + 1;
  for (int i = 0; i < total; i++)
    if (words[i] == target) return cost[i];
  return 0;
}
