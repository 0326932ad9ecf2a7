#include <iostream>
#include <queue>
#include <vector>

using std::cin;
using std::cout;
using std::queue;
using std::vector;

struct Vec2 {
    int x = 0;
    int y = 0;

    Vec2 operator+(const Vec2& other) const { return {x + other.x, y + other.y}; }
    bool operator==(const Vec2& other) const { return x == other.x && y == other.y; }
};

struct Tile {
    bool wall = true;
    bool discovered = false;
    int cost = 0;
};

constexpr int kMaxSide = 100;
const vector<Vec2> kDirections = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

Tile tiles[kMaxSide + 2][kMaxSide + 2];

Tile& TileAt(Vec2 p) { return tiles[p.y][p.x]; }

int Explore(Vec2 start, Vec2 goal) {
    queue<Vec2> open;
    open.push(start);
    TileAt(start).discovered = true;
    TileAt(start).cost = 1;

    while (!(open.front() == goal)) {
        Vec2 pos = open.front();
        open.pop();
        for (const auto& direction : kDirections) {
            Tile& tile = TileAt(pos + direction);
            if (tile.wall || tile.discovered) continue;
            tile.discovered = true;
            tile.cost = TileAt(pos).cost + 1;
            open.push(pos + direction);
        }
    }
    return TileAt(goal).cost;
}

int main() {
    Vec2 extent;
    cin >> extent.y >> extent.x;
    for (int y = 1; y <= extent.y; ++y) {
        for (int x = 1; x <= extent.x; ++x) {
            char digit;
            cin >> digit;
            tiles[y][x].wall = digit == '0';
        }
    }
    cout << Explore({1, 1}, extent) << "\n";
    return 0;
}
