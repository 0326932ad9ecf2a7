// A package's tree of test data, to our flat list of groups.
#pragma once

#include "tools/authoring/kattis/programs.hpp"

namespace grader::authoring::kattis {

/// A folder under data/ that holds cases at some depth.
struct DataFolder {
    std::string name;  // Such as "secret/large"; empty for data/ itself.
    JudgingSettings settings;
    bool has_settings_file = false;
    std::vector<Case> cases;  // Named from data/ too, as in "secret/large/03".
    std::vector<DataFolder> folders;
};

/// Groups that give each program the package's score, named as their folders are. Throws
/// InputError if there are none.
std::vector<Group> groups_for(const DataFolder& data, Package& package,
                              const std::optional<Validator>& validator);

}  // namespace grader::authoring::kattis
