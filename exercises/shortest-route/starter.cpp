#include <iostream>
#include <vector>

int main() {
    int n, m, s, t;
    std::cin >> n >> m >> s >> t;
    for (int i = 0; i < m; ++i) {
        int u, v;
        std::cin >> u >> v;
        // Your code goes here: remember the road between u and v.
    }

    // Your code goes here: the towns on a shortest route from s to t, or none if there is no route.
    std::vector<int> route;

    if (route.empty()) {
        std::cout << "-1\n";
        return 0;
    }
    std::cout << route.size() << '\n';
    for (int town : route) std::cout << town << ' ';
    std::cout << '\n';
}
