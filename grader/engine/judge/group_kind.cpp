#include "engine/judge/group_kind.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/listed.hpp"

namespace grader::judge {

static const std::vector<GroupKind>& group_kinds() {
    // clang-format off
    static const std::vector<GroupKind> kinds = {
        GRADER_LISTED(GroupKind, cases_kind),
        GRADER_LISTED(GroupKind, tests_kind),
        GRADER_LISTED(GroupKind, memory_kind),
        GRADER_LISTED(GroupKind, forbid_kind),
        GRADER_LISTED(GroupKind, warnings_kind),
        GRADER_LISTED(GroupKind, student_tests_kind),
    };
    // clang-format on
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

std::unique_ptr<PreparedGroup> prepare_group(const SuiteContext& suite, const Group& group) {
    const auto kind = std::ranges::find(group_kinds(), group.kind,
                                        [](const GroupKind& one) { return one.reader.key; });
    GRADER_ASSERT(kind != group_kinds().end());
    return kind->prepare(suite, group);
}

}  // namespace grader::judge
