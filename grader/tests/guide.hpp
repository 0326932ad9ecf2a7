// Running a page of docs/ as its reader would.
#pragma once

#include "tests/harness.hpp"

namespace grader::e2e {

/// In a workspace that has the manual's examples, as a checkout does.
inline Outcome follow_guide(const Workspace& space, const fs::path& page) {
    const fs::path docs = GRADER_SOURCE_DIR "/docs";
    make_folders(space.path("docs"));
    fs::copy(docs / "examples", space.path("docs/examples"), fs::copy_options::recursive);
    return space
        .start_program({GRADER_SOURCE_DIR "/grader/tests/follow_guide.sh", (docs / page).string()},
                       {.env = {{"GRADER", GRADER_BINARY}}})
        .wait();
}

}  // namespace grader::e2e
