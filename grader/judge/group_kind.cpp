#include "judge/group_kind.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/listed.hpp"

namespace grader::judge {

static const std::vector<GroupKind>& group_kinds() {
    static const std::vector<GroupKind> kinds = {
        GRADER_LISTED(GroupKind, cases_kind),
    };
    return kinds;
}

spec::GroupReaders group_readers() {
    spec::GroupReaders readers;
    for (const GroupKind& kind : group_kinds()) readers.push_back(kind.reader);
    return readers;
}

Exercise load_exercise(const spec::Course& course, const std::string& id) {
    return spec::load_exercise(course, id, group_readers());
}

std::unique_ptr<PreparedGroup> prepare_group(const AuthorTools& tools, const Group& group) {
    const auto kind = std::ranges::find(group_kinds(), group.kind,
                                        [](const GroupKind& one) { return one.reader.key; });
    GRADER_ASSERT(kind != group_kinds().end());
    return kind->prepare(tools, group);
}

}  // namespace grader::judge
