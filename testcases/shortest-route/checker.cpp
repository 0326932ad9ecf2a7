// Accepts any route from S to T that is as short as the answer's.
#include "grader.hpp"

namespace {

using grader::Tokens;
using std::to_string;

constexpr int no_route = -1;

struct Country {
    int towns = 0;
    int start = 0;
    int goal = 0;
    std::vector<std::pair<int, int>> roads;
};

Country read_country(Tokens& input) {
    Country country;
    country.towns = input.integer(1, 100'000, "N");
    country.roads.resize(input.integer(0, 200'000, "M"));
    country.start = input.integer(1, country.towns, "S");
    country.goal = input.integer(1, country.towns, "T");
    for (auto& [u, v] : country.roads) {
        u = input.integer(1, country.towns, "u");
        v = input.integer(1, country.towns, "v");
    }
    return country;
}

// The number of towns on the route in `text`, or no_route. Refuses what is not a route.
int read_route(const Country& country, Tokens& text) {
    const int length = text.integer(no_route, country.towns, "the number of towns");
    if (length == no_route) return no_route;
    text.require(length > 0, "a route has at least one town");

    std::vector<int> route;
    std::vector<int> place(country.towns + 1);  // On the route, from 1; 0 for a town that is not.
    for (int i = 1; i <= length; ++i) {
        const int town = text.integer(1, country.towns, "town " + to_string(i) + " of the route");
        text.require(place[town] == 0, "the route visits town " + to_string(town) + " twice");
        place[town] = i;
        route.push_back(town);
    }
    text.require(route.front() == country.start,
                 "the route must start at town " + to_string(country.start));
    text.require(route.back() == country.goal,
                 "the route must end at town " + to_string(country.goal));

    std::vector<bool> road_after(length + 1);
    for (const auto& [u, v] : country.roads) {
        if (place[u] + 1 == place[v]) road_after[place[u]] = true;
        if (place[v] + 1 == place[u]) road_after[place[v]] = true;
    }
    for (int i = 1; i < length; ++i) {
        text.require(road_after[i], "no road joins towns " + to_string(route[i - 1]) + " and " +
                                        to_string(route[i]));
    }
    return length;
}

void judge(Tokens& input, Tokens& answer, Tokens& output) {
    const Country country = read_country(input);
    const int shortest = read_route(country, answer);
    const int length = read_route(country, output);
    if (length == shortest) return;
    if (length == no_route) grader::reject("the output is -1, but there is a route");
    if (shortest == no_route || length < shortest)
        grader::give_up("the output is a true route, and better than the answer");
    grader::reject("the route has " + to_string(length) + " towns, but a shortest one has " +
                   to_string(shortest));
}

}  // namespace

int main(int argc, char** argv) {
    return grader::check(argc, argv, judge);
}
