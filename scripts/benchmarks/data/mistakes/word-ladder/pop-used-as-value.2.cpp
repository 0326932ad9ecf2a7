#include <deque>
#include <string>
#include <vector>
using namespace std;
struct Node { string w; int d; };

bool adj(string &a, string &b, int at = 0, int c = 0) {
  if (at == a.size()) return c == 1;
  return adj(a, b, at + 1, c + (a[at] != b[at]));
}

int solution(string begin, string target, vector<string> words) {
  deque<Node> dq = {{begin, 0}};
  int flag[51] = {};
  do {
    Node top = dq.pop_front();
    if (top.w == target) return top.d;
    for (int i = 0; i < words.size(); ++i)
      if (!flag[i] && adj(top.w, words[i])) {
        flag[i] = 1;
        dq.push_back({words[i], top.d + 1});
      }
  } while (!dq.empty());
  return 0;
}
