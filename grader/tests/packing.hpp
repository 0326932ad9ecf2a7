// Ways to pack an exercise, and to grade with the handout.
#pragma once

#include "tests/harness.hpp"

namespace grader::e2e {

inline Outcome run_pack(const Workspace& space, const std::string& what,
                        const std::string& audience, const std::string& out, Args options = {}) {
    options.insert(options.begin(), {"pack", what, "--for", audience, "--out", out});
    return space.run(options);
}

/// Leaves the folder `handout` with no course and no cache to lean on.
inline void pack_and_part(const Workspace& space, const std::string& what) {
    const Outcome packed = run_pack(space, what, "student", "handout");
    ASSERT_EQ(packed.exit_code, 0) << packed;
    for (const char* part : {"exercises", "testcases", "reference"}) remove_tree(space.path(part));
    remove_tree(space.cache());
}

inline Json handout_result(const Workspace& space, const std::string& file,
                           std::string_view source) {
    space.write("handout/" + file, source);
    const Args command{"/bin/sh", ".grader/grader", "check",    "assignment.yaml",
                       ".",       "--no-explain",   "--format", "json"};
    Launch launch;
    launch.folder = "handout";
    return space.start_program(command, launch).wait().json().at("exercises").at(0);
}

inline void add_twice(const Workspace& space, std::string_view groups) {
    space.add_exercise("twice", fmt::format("format: 1\ngroups:\n{}", groups),
                       "submit: [twice.h]\ncompile: {flags: [-O0]}");
    space.write("reference/twice/solution/twice.h", "inline int twice(int n) { return 2 * n; }\n");
}

}  // namespace grader::e2e
