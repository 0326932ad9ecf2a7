// Values as cases.yaml takes them, for the groups of a handout.
#pragma once

#include "engine/judge/group_kind.hpp"

namespace grader::judge {

/// In double quotes.
std::string yaml_text(const std::string& text);
std::string yaml_list(std::vector<std::string> texts);

/// A map for `files`. The contents are added to the handout.
std::string yaml_data_files(const std::vector<std::pair<std::string, store::Blob>>& files,
                            HandoutGroup& handout);

/// Adds the suite's own among these files to the handout.
void add_suite_files(const std::vector<SourceFile>& files, HandoutGroup& handout);

}  // namespace grader::judge
