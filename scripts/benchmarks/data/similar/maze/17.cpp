#include <iostream>
#include <string>

template <typename T, int Capacity>
class RingQueue {
    T items[Capacity];
    int first = 0;
    int used = 0;

public:
    bool isEmpty() const { return used == 0; }
    void put(const T& item) {
        items[(first + used) % Capacity] = item;
        ++used;
    }
    T take() {
        T item = items[first];
        first = (first + 1) % Capacity;
        --used;
        return item;
    }
};

struct Cell {
    int i, j;
};

enum Direction { UP, RIGHT, DOWN, LEFT };

Cell neighbour(Cell c, int direction) {
    switch (direction) {
        case UP: c.i--; break;
        case RIGHT: c.j++; break;
        case DOWN: c.i++; break;
        case LEFT: c.j--; break;
    }
    return c;
}

std::string field[100];
int depth[100][100];
RingQueue<Cell, 10000> waiting;

int main() {
    int height, width;
    std::cin >> height >> width;
    for (int i = 0; i < height; ++i) std::cin >> field[i];

    depth[0][0] = 1;
    waiting.put({0, 0});
    do {
        Cell from = waiting.take();
        for (int d = UP; d <= LEFT; ++d) {
            Cell to = neighbour(from, d);
            bool inside = to.i >= 0 && to.i < height && to.j >= 0 && to.j < width;
            if (!inside || field[to.i][to.j] == '0' || depth[to.i][to.j]) continue;
            depth[to.i][to.j] = depth[from.i][from.j] + 1;
            waiting.put(to);
        }
    } while (!waiting.isEmpty());

    std::cout << depth[height - 1][width - 1] << "\n";
}
