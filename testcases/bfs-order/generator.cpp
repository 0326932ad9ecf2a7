#include <algorithm>
#include <set>

#include "grader.hpp"

namespace {

using grader::Output;
using grader::Random;
using Edges = std::vector<std::pair<int, int>>;

constexpr int max_vertices = 100'000;
constexpr int max_edges = 200'000;
constexpr int largest_complete = 632;  // The largest complete graph within max_edges.
constexpr int grid_side = 40;

void write_as_listed(Output& out, int n, int start, const Edges& edges) {
    out << n << ' ' << edges.size() << ' ' << start << '\n';
    for (const auto& [u, v] : edges) out << (u < v ? u : v) << ' ' << (u < v ? v : u) << '\n';
}

void write(Random& random, Output& out, int n, int start, Edges edges) {
    random.shuffle(edges);
    write_as_listed(out, n, start, edges);
}

// Numbers the vertices in the order of a search from 1, and sorts the edges. Then neither the order
// of the neighbours nor the direction of an edge matters, and only the size or the shape is tested.
void write_in_visiting_order(Output& out, int n, Edges edges) {
    std::vector<std::vector<int>> neighbours(n + 1);
    for (const auto& [u, v] : edges) {
        neighbours[u].push_back(v);
        neighbours[v].push_back(u);
    }
    std::vector<int> number(n + 1);
    std::vector<int> visited = {1};
    number[1] = 1;
    for (std::size_t done = 0; done < visited.size(); ++done) {
        for (const int next : neighbours[visited[done]]) {
            if (number[next] != 0) continue;
            visited.push_back(next);
            number[next] = static_cast<int>(visited.size());
        }
    }
    for (auto& edge : edges) edge = std::minmax(number[edge.first], number[edge.second]);
    std::sort(edges.begin(), edges.end());
    write_as_listed(out, n, 1, edges);
}

// Renumbers the vertices, so that a number tells nothing about a place. Starts at the former 1.
void write_renumbered(Random& random, Output& out, int n, Edges edges) {
    std::vector<int> numbers;
    for (int number = 1; number <= n; ++number) numbers.push_back(number);
    random.shuffle(numbers);
    for (auto& edge : edges) edge = {numbers[edge.first - 1], numbers[edge.second - 1]};
    write(random, out, n, numbers[0], edges);
}

// Makes `tries` random edges among the vertices from `first` to `last`, and drops the repeats.
Edges random_edges(Random& random, int first, int last, int tries) {
    std::set<std::pair<int, int>> edges;
    for (int i = 0; i < tries; ++i) {
        const int u = random.between(first, last - 1);
        const int v = random.between(u + 1, last);
        edges.emplace(u, v);
    }
    return {edges.begin(), edges.end()};
}

void write_random(Random& random, Output& out, int n, int tries) {
    const int start = random.between(1, n);
    write(random, out, n, start, random_edges(random, 1, n, tries));
}

void small(Random& random, Output& out) {
    const int n = random.between(5, 8);
    write_random(random, out, n, random.between(1, 12));
}

// Each pair of vertices is joined to the next pair, which doubles the shortest ways.
void small_pairs(Random& random, Output& out) {
    const int pairs = random.between(3, 10);
    Edges edges;
    for (int from = 1; from <= 2 * pairs - 2; ++from) {
        const int next = from + 1 + from % 2;
        edges.insert(edges.end(), {{from, next}, {from, next + 1}});
    }
    write(random, out, 2 * pairs, 1, edges);
}

void medium(Random& random, Output& out) {
    const int n = random.between(30, 300);
    write_random(random, out, n, 4 * n);
}

Edges tree_edges(Random& random, int n) {
    Edges edges;
    for (int vertex = 2; vertex <= n; ++vertex)
        edges.emplace_back(random.between(1, vertex - 1), vertex);
    return edges;
}

// A tree in which every edge leads away from the start to a higher number.
void ascending(Random& random, Output& out) {
    const int n = random.between(30, 1000);
    write(random, out, n, 1, tree_edges(random, n));
}

// The start is at the end of a path, which leaves no choice of order. The rest is out of reach.
void lone_path(Random& random, Output& out) {
    const int half = random.between(20, 500);
    Edges edges = random_edges(random, half + 1, 2 * half, 2 * half);
    for (int vertex = 2; vertex <= half; ++vertex) edges.emplace_back(vertex - 1, vertex);
    write_renumbered(random, out, 2 * half, edges);
}

// Two parts with no edge between them.
void split(Random& random, Output& out) {
    const int half = random.between(20, 500);
    Edges edges = random_edges(random, 1, half, 2 * half);
    for (const auto& edge : random_edges(random, half + 1, 2 * half, 2 * half))
        edges.push_back(edge);
    write_renumbered(random, out, 2 * half, edges);
}

void tree(Random& random, Output& out) {
    const int n = random.between(500, 1000);
    write_in_visiting_order(out, n, tree_edges(random, n));
}

// So many shortest paths that a search which queues a vertex once for each never ends.
Edges grid_edges() {
    constexpr int side = grid_side;
    Edges edges;
    for (int vertex = 1; vertex <= side * side; ++vertex) {
        if (vertex % side != 0) edges.emplace_back(vertex, vertex + 1);
        if (vertex + side <= side * side) edges.emplace_back(vertex, vertex + side);
    }
    return edges;
}

void grid(Random& /*random*/, Output& out) {
    write_in_visiting_order(out, grid_side * grid_side, grid_edges());
}

Edges complete_edges() {
    constexpr int n = largest_complete;
    Edges edges;
    for (int u = 1; u <= n; ++u) {
        for (int v = u + 1; v <= n; ++v) edges.emplace_back(u, v);
    }
    return edges;
}

void complete(Random& /*random*/, Output& out) {
    write_as_listed(out, largest_complete, 1, complete_edges());
}

Edges path_edges() {
    Edges edges;
    for (int vertex = 2; vertex <= max_vertices; ++vertex) edges.emplace_back(vertex - 1, vertex);
    return edges;
}

void path(Random& /*random*/, Output& out) {
    write_as_listed(out, max_vertices, 1, path_edges());
}

void star(Random& /*random*/, Output& out) {
    Edges edges;
    for (int vertex = 2; vertex <= max_vertices; ++vertex) edges.emplace_back(1, vertex);
    write_as_listed(out, max_vertices, 1, edges);
}

// Its edges are shuffled, so sorting them must be quick, but their order decides nothing.
void unreached_star(Random& random, Output& out) {
    Edges edges;
    for (int vertex = 2; vertex < max_vertices; ++vertex) edges.emplace_back(vertex, max_vertices);
    write(random, out, max_vertices, 1, edges);
}

// Exactly max_edges edges that connect the vertices 1 to `reached`. Each vertex is joined to one
// vertex in each of a few separate ranges below it, so that no edge repeats.
Edges most_edges(Random& random, int reached) {
    Edges edges;
    for (int vertex = 2; vertex <= reached; ++vertex) {
        const int share = (max_edges - static_cast<int>(edges.size())) / (reached - vertex + 1);
        const int below = vertex - 1;
        const int ranges = share < below ? share : below;
        for (int i = 0; i < ranges; ++i)
            edges.emplace_back(random.between(below * i / ranges + 1, below * (i + 1) / ranges),
                               vertex);
    }
    return edges;
}

void largest(Random& random, Output& out) {
    write_in_visiting_order(out, max_vertices, most_edges(random, max_vertices));
}

void half_reached(Random& random, Output& out) {
    write_in_visiting_order(out, max_vertices, most_edges(random, max_vertices / 2));
}

// The shapes and sizes again, with the vertices and the edges in any order.
void shuffled_tree(Random& random, Output& out) {
    const int n = random.between(500, 1000);
    write_renumbered(random, out, n, tree_edges(random, n));
}

void shuffled_grid(Random& random, Output& out) {
    write_renumbered(random, out, grid_side * grid_side, grid_edges());
}

void shuffled_complete(Random& random, Output& out) {
    write(random, out, largest_complete, random.between(1, largest_complete), complete_edges());
}

void shuffled_path(Random& random, Output& out) {
    write_renumbered(random, out, max_vertices, path_edges());
}

void shuffled_star(Random& random, Output& out) {
    Edges edges;
    for (int vertex = 1; vertex < max_vertices; ++vertex) edges.emplace_back(vertex, max_vertices);
    write(random, out, max_vertices, max_vertices, edges);
}

template <int reached>
void shuffled_largest(Random& random, Output& out) {
    write_renumbered(random, out, max_vertices, most_edges(random, reached));
}

}  // namespace

int main(int argc, char** argv) {
    return grader::generate(argc, argv,
                            {
                                {"small", small},
                                {"small-pairs", small_pairs},
                                {"medium", medium},
                                {"ascending", ascending},
                                {"lone-path", lone_path},
                                {"split", split},
                                {"tree", tree},
                                {"grid", grid},
                                {"complete", complete},
                                {"path", path},
                                {"star", star},
                                {"unreached-star", unreached_star},
                                {"largest", largest},
                                {"half-reached", half_reached},
                                {"shuffled-tree", shuffled_tree},
                                {"shuffled-grid", shuffled_grid},
                                {"shuffled-complete", shuffled_complete},
                                {"shuffled-path", shuffled_path},
                                {"shuffled-star", shuffled_star},
                                {"shuffled-largest", shuffled_largest<max_vertices>},
                                {"shuffled-half-reached", shuffled_largest<max_vertices / 2>},
                            });
}
