#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <string>
using namespace std;

typedef pair<int, int> Coord;

int main() {
    int rows, columns;
    cin >> rows >> columns;

    // only the open cells are stored, so no bounds checks are needed
    set<Coord> openCells;
    for (int r = 1; r <= rows; r++) {
        string text;
        cin >> text;
        for (int c = 1; c <= columns; c++) {
            if (text.at(c - 1) == '1') {
                openCells.insert(Coord(r, c));
            }
        }
    }

    Coord start(1, 1);
    Coord goal(rows, columns);
    map<Coord, Coord> cameFrom;
    queue<Coord> toVisit;
    toVisit.push(start);
    cameFrom[start] = start;

    while (cameFrom.count(goal) == 0) {
        Coord current = toVisit.front();
        toVisit.pop();
        Coord around[4] = {Coord(current.first - 1, current.second),
                           Coord(current.first + 1, current.second),
                           Coord(current.first, current.second - 1),
                           Coord(current.first, current.second + 1)};
        for (Coord other : around) {
            if (openCells.count(other) > 0 && cameFrom.count(other) == 0) {
                cameFrom[other] = current;
                toVisit.push(other);
            }
        }
    }

    // walk back and count
    int total = 1;
    for (Coord at = goal; at != start; at = cameFrom[at]) {
        total++;
    }
    cout << total << endl;
    return 0;
}
