#include <deque>
#include <string>
#include <vector>

int solution(std::string begin, std::string target, std::vector<std::string> words) {
  std::deque<std::vector<std::string>> ladders;
  bool taken[55] = {};
  ladders.push_back({begin});
  while (ladders.size()) {
    std::vector<std::string> ladder = ladders[0];
    ladders.pop_front();
    if (ladder.back() == target) return ladder.size();
    for (unsigned j = 0; j < words.size(); ++j) {
      int wrong = 0;
      for (unsigned c = 0; c < begin.size(); ++c)
        if (ladder.back()[c] != words[j][c]) ++wrong;
      if (wrong != 1 || taken[j]) continue;
      taken[j] = true;
      ladders.push_back(ladder);
      ladders.back().push_back(words[j]);
    }
  }
  return 0;
}
