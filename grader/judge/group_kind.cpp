#include "judge/group_kind.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/listed.hpp"

namespace grader::judge {

std::unique_ptr<PreparedGroup> prepare_group(const AuthorTools& tools, const Group& group) {
    static const std::vector<GroupKind> kinds = {
        GRADER_LISTED(GroupKind, cases_kind),
    };
    const auto kind = std::ranges::find(kinds, group.kind, &GroupKind::key);
    GRADER_ASSERT(kind != kinds.end());
    return kind->prepare(tools, group);
}

}  // namespace grader::judge
