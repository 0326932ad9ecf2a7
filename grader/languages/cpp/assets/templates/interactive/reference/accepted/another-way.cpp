// Settles one bit of the number at a time.
#include <algorithm>
#include <cstdio>

int main() {
    int n, below = 0;
    char reply[8] = "";
    if (std::scanf("%d", &n) != 1) return 1;
    for (int bit = 1 << 29; reply[0] != 'r'; bit /= 2) {
        const int guess = std::min(n, below + bit);
        std::printf("%d\n", guess);
        std::fflush(stdout);
        if (std::scanf("%7s", reply) != 1) return 1;
        if (reply[0] == 'h') below = guess;
    }
}
