#include <set>

#include "grader.hpp"

namespace {

using grader::Output;
using grader::Random;
using Edges = std::vector<std::pair<int, int>>;

constexpr int max_vertices = 100'000;
constexpr int max_edges = 200'000;

void write(Random& random, Output& out, int n, int start, Edges edges) {
    random.shuffle(edges);
    out << n << ' ' << edges.size() << ' ' << start << '\n';
    for (const auto& [u, v] : edges) out << (u < v ? u : v) << ' ' << (u < v ? v : u) << '\n';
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

void medium(Random& random, Output& out) {
    const int n = random.between(30, 300);
    write_random(random, out, n, 4 * n);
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
    Edges edges;
    for (int vertex = 2; vertex <= n; ++vertex)
        edges.emplace_back(random.between(1, vertex - 1), vertex);
    write_renumbered(random, out, n, edges);
}

// So many shortest paths that a search which queues a vertex once for each never ends.
void grid(Random& random, Output& out) {
    constexpr int side = 40;
    Edges edges;
    for (int vertex = 1; vertex <= side * side; ++vertex) {
        if (vertex % side != 0) edges.emplace_back(vertex, vertex + 1);
        if (vertex + side <= side * side) edges.emplace_back(vertex, vertex + side);
    }
    write_renumbered(random, out, side * side, edges);
}

void complete(Random& random, Output& out) {
    constexpr int n = 632;  // The largest complete graph within max_edges.
    Edges edges;
    for (int u = 1; u <= n; ++u) {
        for (int v = u + 1; v <= n; ++v) edges.emplace_back(u, v);
    }
    write(random, out, n, random.between(1, n), edges);
}

void path(Random& random, Output& out) {
    Edges edges;
    for (int vertex = 2; vertex <= max_vertices; ++vertex) edges.emplace_back(vertex - 1, vertex);
    write_renumbered(random, out, max_vertices, edges);
}

void star(Random& random, Output& out) {
    Edges edges;
    for (int vertex = 1; vertex < max_vertices; ++vertex) edges.emplace_back(vertex, max_vertices);
    write(random, out, max_vertices, max_vertices, edges);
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
    write_renumbered(random, out, max_vertices, most_edges(random, max_vertices));
}

void half_reached(Random& random, Output& out) {
    write_renumbered(random, out, max_vertices, most_edges(random, max_vertices / 2));
}

}  // namespace

int main(int argc, char** argv) {
    return grader::generate(argc, argv,
                            {
                                {"small", small},
                                {"medium", medium},
                                {"split", split},
                                {"tree", tree},
                                {"grid", grid},
                                {"complete", complete},
                                {"path", path},
                                {"star", star},
                                {"largest", largest},
                                {"half-reached", half_reached},
                            });
}
