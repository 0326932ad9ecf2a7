// A small exercise of several files: the student writes graph.cpp against a provided graph.h.
#pragma once

#include "tests/harness.hpp"

namespace grader::e2e {

constexpr std::string_view graph_header = R"(#pragma once
class Graph {
public:
    explicit Graph(int vertices);
    ~Graph();
    void add_edge(int from, int to);
    int degree(int vertex) const;
    int edges() const;
private:
    int* degrees_;
    int edges_;
};
)";

/// Its lines are numbered from 1: 2 allocates, 3 releases, 4 adds, 5 reads a degree, 6 counts.
constexpr std::string_view right_graph = R"(#include "graph.h"
Graph::Graph(int vertices) : degrees_(new int[vertices]()), edges_(0) {}
Graph::~Graph() { delete[] degrees_; }
void Graph::add_edge(int from, int to) { ++degrees_[from]; ++degrees_[to]; ++edges_; }
int Graph::degree(int vertex) const { return degrees_[vertex]; }
int Graph::edges() const { return edges_; }
)";

constexpr std::string_view graph_driver = R"(#include <cstdio>
#include "graph.h"
int main() {
    int last;
    if (scanf("%d", &last) != 1) return 1;
    Graph graph(last + 1);
    graph.add_edge(0, last);
    printf("%d\n", graph.degree(last));
}
)";

inline std::string edited(std::string_view text, std::string_view from, std::string_view to) {
    EXPECT_THAT(std::string(text), HasSubstr(std::string(from)));
    return replace_all(text, from, to);
}

/// `groups` are the lines below `groups:`.
inline void add_graph(const Workspace& space, std::string_view groups) {
    space.add_exercise("graph", fmt::format("format: 1\ngroups:\n{}", groups),
                       "submit: [graph.cpp]\nlimits: {time: 300ms}\ncompile: {flags: [-O0]}");
    space.write("exercises/graph/provided/graph.h", graph_header);
    space.write("reference/graph/solution/graph.cpp", right_graph);
    space.write("testcases/graph/driver.cpp", graph_driver);
}

inline Json graph_result(const Workspace& space, std::string_view source,
                         const Launch& launch = {}) {
    space.write("kim/graph.cpp", source);
    return space.result("graph", "kim", {}, launch);
}

inline std::string all_files_of(const fs::path& folder) {
    std::string text;
    for (const std::string& file : files_under(folder)) {
        if (!file.starts_with(".grader/")) text += read_file(folder / file);
    }
    return text;
}

}  // namespace grader::e2e
