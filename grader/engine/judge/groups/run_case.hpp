// Running a program on one input, and judging its output.
#pragma once

#include "engine/judge/groups/case_data.hpp"

namespace grader::judge {

/// With the case's arguments and files, and its interactor.
Invocation invocation_for(const AuthorTools& tools, const PreparedCase& item);

/// For a run that did not end well.
CaseResult result_of_ending(const sandbox::Run& run, const Limits& limits);

/// The start of an output, in backquotes and on one line.
std::string cite_output(const Excerpt& output);

/// For a case on which the reference has this result, which is no pass.
Diagnostic wrong_answer_flaw(const Case& item, const CaseResult& result);

CaseResult result_of_ruling(const Ruling& ruling, JudgeRole role);

/// One run under the exercise's limits.
sandbox::Run run_case(const AuthorTools& tools, const Program& program, const PreparedCase& item,
                      sandbox::RunConditions conditions = {});

/// The verdict on a finished run.
CaseResult assess_case(const AuthorTools& tools, const sandbox::Run& run, const PreparedCase& item);

/// Both at once, for searches whose outcome is no grade.
CaseResult try_once(const AuthorTools& tools, const Program& program, const PreparedCase& item,
                    sandbox::RunConditions conditions = {});

}  // namespace grader::judge
