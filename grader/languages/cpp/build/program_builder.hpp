// Choosing which of a submission's files make its program, and building it.
//
// This is the one place where that is decided. Each source is compiled on its own, and the object
// files say which has main() and which others it needs. The text is read only to rank sources, and
// to tell what a source that does not compile was meant to be.
#pragma once

#include "engine/language/build.hpp"
#include "languages/cpp/build/build_steps.hpp"

namespace grader::cpp {

Build build_program(BuildSteps& steps, const BuildRequest& request);

}  // namespace grader::cpp
