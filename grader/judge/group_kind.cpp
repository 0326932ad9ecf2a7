#include "judge/group_kind.hpp"

#include <map>

namespace grader::judge {

using PrepareGroup = std::unique_ptr<PreparedGroup>(const AuthorTools&, const Group&);

PrepareGroup prepare_cases_group;

std::unique_ptr<PreparedGroup> prepare_group(const AuthorTools& tools, const Group& group) {
    // By the key that a group of that kind has in cases.yaml.
    static const std::map<std::string, PrepareGroup*> kinds = {
        {"cases", prepare_cases_group},
    };
    return kinds.at(group.kind)(tools, group);
}

}  // namespace grader::judge
