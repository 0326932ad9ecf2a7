// For each amount, the fewest pours that leave it in C with A empty.
#include <cstdio>
#include <string>
#include <vector>

constexpr int most_amounts = 19;
constexpr std::size_t most_pours = 12;  // As many as fit on a line.

struct State {
    int water[3];
    std::size_t count;
    std::string pours;
};
bool seen[201][201];

int main() {
    int size[3];
    if (std::scanf("%d %d %d", &size[0], &size[1], &size[2]) != 3) return 1;
    std::vector<State> queue = {{{0, 0, size[2]}, 0, ""}};
    std::string ways[201];
    int amounts = 0;
    seen[0][0] = true;
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const State state = queue[head];
        if (state.water[0] == 0) {
            if (++amounts > most_amounts || state.count > most_pours) return 0;
            ways[state.water[2]] = head == 0 ? " no pour" : state.pours;
        }
        for (int from = 0; from < 3; ++from) {
            for (int to = 0; to < 3; ++to) {
                const int room = size[to] - state.water[to];
                const int poured = state.water[from] < room ? state.water[from] : room;
                State next = state;
                next.water[from] -= poured;
                next.water[to] += poured;
                if (seen[next.water[0]][next.water[1]]) continue;
                seen[next.water[0]][next.water[1]] = true;
                ++next.count;
                next.pours += std::string(" ") + "ABC"[from] + "→" + "ABC"[to];
                queue.push_back(next);
            }
        }
    }
    std::printf("Each amount in C with A empty, and the pours that lead to it:\n");
    for (int amount = 0; amount <= size[2]; ++amount) {
        if (!ways[amount].empty()) std::printf("%3d:%s\n", amount, ways[amount].c_str());
    }
}
