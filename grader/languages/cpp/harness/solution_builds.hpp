// Building a solution into the instructor's programs, and what each of the two is told of that.
#pragma once

#include "engine/judge/harnesses.hpp"
#include "languages/cpp/harness/harness.hpp"
#include "languages/cpp/parts.hpp"

namespace grader::cpp {

/// For building the solution into a harness.
const BuildRequest& harness_request(const judge::Solution& solution);

/// `sources` and those of `files` that they include.
std::vector<SourceFile> with_includes(const std::vector<SourceFile>& files,
                                      const std::vector<std::string>& sources);

/// Whether `submit` has a file of this name, in any folder and letter case.
bool is_asked_for(const Exercise& exercise, std::string_view name);

/// The CE of a case that calls a function that is declared but not defined.
CaseResult undefined_call(const std::string& function);

}  // namespace grader::cpp
