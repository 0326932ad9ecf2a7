// expect: WA only in bad-map
// Reads names in pairs wherever the lines end, so it never sees a bad line.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <optional>
#include <queue>
#include <set>
#include <sstream>
#include <string>
#include <vector>

using Towns = std::vector<std::string>;
using Roads = std::map<std::string, std::set<std::string>>;  // For each town, its neighbours.

enum ExitCode { no_route = 1, bad_command = 2, bad_map = 3, unknown_town = 4 };

struct Options {
    Towns from;
    Towns to;
    Towns avoid;
};

std::optional<Options> read_options(int argc, char* argv[]) {
    Options options;
    for (int i = 3; i < argc; i += 2) {
        if (i + 1 == argc) return std::nullopt;
        const std::string option = argv[i];
        const std::string town = argv[i + 1];
        if (option == "--from") {
            options.from.push_back(town);
        } else if (option == "--to") {
            options.to.push_back(town);
        } else if (option == "--avoid") {
            options.avoid.push_back(town);
        } else {
            return std::nullopt;
        }
    }
    if (options.from.size() != 1 || options.to.size() != 1) return std::nullopt;
    return options;
}

std::optional<Roads> read_roads(const char* path) {
    std::ifstream file(path);
    if (!file) return std::nullopt;
    Roads roads;
    for (Towns ends(2); file >> ends[0] >> ends[1];) {
        roads[ends[0]].insert(ends[1]);
        roads[ends[1]].insert(ends[0]);
    }
    return roads;
}

Towns find_route(const Roads& roads, const std::string& start, const std::string& goal,
                 const std::set<std::string>& avoided) {
    if (avoided.count(start)) return {};
    std::map<std::string, std::string> parent = {{start, start}};
    std::queue<std::string> waiting;
    waiting.push(start);
    while (!waiting.empty()) {
        const std::string town = waiting.front();
        waiting.pop();
        for (const std::string& next : roads.at(town)) {
            if (parent.count(next) || avoided.count(next)) continue;
            parent[next] = town;
            waiting.push(next);
        }
    }
    if (!parent.count(goal)) return {};

    Towns route = {goal};
    while (route.back() != start) route.push_back(parent[route.back()]);
    std::reverse(route.begin(), route.end());
    return route;
}

int fail(ExitCode code, const std::string& message) {
    std::cerr << message << '\n';
    return code;
}

int main(int argc, char* argv[]) {
    const std::optional<Options> options = read_options(argc, argv);
    if (!options) return fail(bad_command, "give a map, an output file, --from and --to");
    const std::optional<Roads> roads = read_roads(argv[1]);
    if (!roads) return fail(bad_map, "the map cannot be read");
    for (const Towns& named : {options->from, options->to, options->avoid}) {
        for (const std::string& town : named) {
            if (!roads->count(town)) return fail(unknown_town, town + " is not on the map");
        }
    }

    const Towns route = find_route(*roads, options->from[0], options->to[0],
                                   {options->avoid.begin(), options->avoid.end()});
    if (route.empty()) return fail(no_route, "there is no route");
    std::ofstream output(argv[2]);
    for (const std::string& town : route) output << town << '\n';
}
