// A small Kattis package of our own, and ways to import it and grade with it.
#pragma once

#include "tests/harness.hpp"

namespace grader::e2e {

using PackageFiles = std::map<std::string, std::string>;

inline const std::string current_version = "problem_format_version: 2025-09\n";

// Add two numbers. Each secret group has a case that overflows an int, but for `a`.
inline PackageFiles sum_package(const PackageFiles& changes = {}) {
    PackageFiles files = changes;
    files.insert({{"problem.yaml", "name: Sum\n"},
                  {"data/sample/1.in", "1 2\n"},
                  {"data/sample/1.ans", "3\n"},
                  {"data/secret/a/1.in", "5 6\n"},
                  {"data/secret/a/1.ans", "11\n"},
                  {"data/secret/b/1.in", "7 8\n"},
                  {"data/secret/b/1.ans", "15\n"},
                  {"data/secret/b/2.in", "2000000000 2000000000\n"},
                  {"data/secret/b/2.ans", "4000000000\n"}});
    return files;
}

inline void write_package(const Workspace& space, const PackageFiles& files) {
    for (const auto& [name, content] : files) space.write("pkg/" + name, content);
}

inline Outcome run_import(const Workspace& space, const std::string& package = "pkg",
                          const std::string& id = "sum") {
    return space.run({"import", package, "--id", id});
}

inline std::string imported(const Workspace& space, const std::string& package = "pkg",
                            const std::string& id = "sum") {
    const Outcome outcome = run_import(space, package, id);
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    return outcome.out;
}

inline void expect_refused(const Workspace& space, const std::string& place,
                           const std::string& cause, const std::string& package = "pkg") {
    const std::vector<fs::path> before = list_folder(space.path());
    const Outcome outcome = run_import(space, package);
    EXPECT_EQ(outcome.exit_code, 2) << outcome;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("\n" + place + ":"), HasSubstr(cause)));
    EXPECT_EQ(list_folder(space.path()), before);
}

inline std::string graded_as(const Workspace& space, std::string_view source,
                             const std::string& id = "sum") {
    space.write("kim.cpp", source);
    return summary_of(space.result(id, "kim.cpp"));
}

}  // namespace grader::e2e
