// Giving a public run only its own part of a folder that a hidden group names too.
//
// Nothing in the suite says whose each file is, so the reference is asked which ones it opens.
#pragma once

#include "engine/judge/group_kind.hpp"

namespace grader::judge {

/// `files` are those that the group's run_of gives these items, and `named` their entries in the
/// suite. A shared one stays if the reference opens it there, or it or a public text names it.
/// Without a reference that runs, those go that only a hidden text names.
void withhold_hidden_data(const SuiteContext& suite, const PreparedGroup& group,
                          const std::vector<std::size_t>& items, const std::vector<DataFile>& named,
                          NamedFiles& files);

}  // namespace grader::judge
