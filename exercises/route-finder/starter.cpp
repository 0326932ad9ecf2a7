#include <fstream>
#include <iostream>
#include <string>
#include <vector>

int main(int argc, char* argv[]) {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() < 2) {
        std::cerr << "usage: route-finder MAP OUTPUT --from TOWN --to TOWN [--avoid TOWN]...\n";
        return 2;
    }
    // Your code goes here: read the options, which start at arguments[2].

    std::ifstream map(arguments[0]);
    for (std::string line; std::getline(map, line);) {
        // Your code goes here: remember the road on this line.
    }

    // Your code goes here: the towns on the route.
    std::vector<std::string> route;

    std::ofstream output(arguments[1]);
    for (const std::string& town : route) output << town << '\n';
}
