// A package's tree of test data, to our flat list of groups.
#pragma once

#include <string>
#include <vector>

#include "spec/kattis.hpp"
#include "tools/authoring/kattis/programs.hpp"

namespace grader::authoring::importing {

/// A folder under data/ that holds cases at some depth.
struct DataFolder {
    std::string name;  // Such as "secret/large"; empty for data/ itself.
    spec::kattis::JudgingSettings settings;
    bool has_settings_file = false;
    std::vector<Case> cases;  // Named from data/ too, as in "secret/large/03".
    std::vector<DataFolder> folders;
};

/// Groups that give each program the package's score, named as their folders are. Throws
/// InputError if there are none. Adds to `notes` what the author should know.
std::vector<Group> groups_for(const DataFolder& data, const spec::kattis::Problem& problem,
                              const std::optional<Validator>& validator,
                              std::vector<std::string>& notes);

}  // namespace grader::authoring::importing
