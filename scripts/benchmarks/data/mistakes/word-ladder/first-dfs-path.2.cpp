#include <bits/stdc++.h>
using namespace std;
struct Item { string text; int moves; };

int solution(string begin, string target, vector<string> words) {
    stack<Item> st;
    set<string> done;
    st.push(Item{begin, 0});
    while (st.empty() == false) {
        Item it = st.top(); st.pop();
        if (it.text == target) { return it.moves; }
        if (!done.insert(it.text).second) { continue; }
        for (string cand : words) {
            int miss = 0, pos = 0;
            for (char ch : cand) { if (ch != it.text[pos++]) miss++; }
            if (miss == 1 && done.find(cand) == done.end()) {
                st.push(Item{cand, it.moves + 1});
            }
        }
    }
    return 0;
}
