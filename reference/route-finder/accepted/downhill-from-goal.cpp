// Relaxes distances to the goal, then always steps to the first town that is nearer. It uses C's
// files, and prints its errors on standard output.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>
using namespace std;

void quit(int code) {
    printf("error %d\n", code);
    exit(code);
}

int main(int argc, char** argv) {
    if (argc % 2 == 0) quit(2);
    map<string, vector<string>> given = {{"--from", {}}, {"--to", {}}, {"--avoid", {}}};
    for (int i = 3; i < argc; i += 2) given[argv[i]].push_back(argv[i + 1]);
    if (given.size() != 3 || given["--from"].size() != 1 || given["--to"].size() != 1) quit(2);

    FILE* in = fopen(argv[1], "r");
    if (!in) quit(3);
    const int far = 1000000;
    map<string, int> distance;
    vector<pair<string, string>> roads;
    char line[1000], a[100], b[100], c[100];
    while (fgets(line, sizeof line, in)) {
        int words = sscanf(line, "%99s %99s %99s", a, b, c);
        if (words <= 0) continue;
        if (words != 2) quit(3);
        roads.push_back({a, b});
        roads.push_back({b, a});
        distance[a] = distance[b] = far;
    }
    for (auto& option : given)
        for (auto& town : option.second)
            if (!distance.count(town)) quit(4);

    string here = given["--from"][0], goal = given["--to"][0];
    distance[goal] = 0;
    for (auto& town : given["--avoid"]) distance.erase(town);
    if (!distance.count(here) || !distance.count(goal)) quit(1);
    vector<pair<int*, int*>> open;
    for (auto& [from, to] : roads)
        if (distance.count(from) && distance.count(to)) open.push_back({&distance[from], &distance[to]});
    for (size_t round = 0; round < distance.size(); round++)
        for (auto [from, to] : open) *from = min(*from, *to + 1);
    if (distance[here] == far) quit(1);

    FILE* out = fopen(argv[2], "w");
    fputs(here.c_str(), out);
    while (here != goal) {
        string best = "~";
        for (auto& [from, to] : roads)
            if (from == here && distance.count(to) && distance[to] < distance[here]) best = min(best, to);
        here = best;
        fprintf(out, "\n%s", here.c_str());
    }
    fclose(out);
}
