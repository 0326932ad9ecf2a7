// Judging a case in which the program talks to the exercise's interactor.
#pragma once

#include "engine/judge/groups/case_data.hpp"

namespace grader::judge {

/// `run` has an interactor. Throws Fault if that gave no verdict although the program let it.
CaseResult assess_interaction(const AuthorTools& tools, const sandbox::Run& run,
                              const PreparedCase& item);

/// The answer of a case that has none written. It is empty, except where a testlib checker follows
/// the interactor: then it is what the interactor wrote for the reference.
store::Blob answer_for_interactor(const AuthorTools& tools, const PreparedCase& item,
                                  const Location& where);

}  // namespace grader::judge
