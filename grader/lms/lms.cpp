#include "lms/lms.hpp"

#include <algorithm>
#include <array>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader::lms {
namespace {

// An earlier one wins a tie. Canvas's pattern fits some names of the others, and plain fits any.
constexpr std::array all_lms{&moodle, &blackboard, &brightspace, &gradescope, &canvas, &plain};

}  // namespace

std::vector<std::string> layout_names() {
    std::vector<std::string> names;
    names.reserve(all_lms.size());
    for (const auto lms : all_lms) names.push_back(lms().layout());
    std::ranges::sort(names);
    return names;
}

const Lms& lms_called(std::string_view layout) {
    for (const auto lms : all_lms) {
        if (lms().layout() == layout) return lms();
    }
    throw InputError({}, "there is no layout called " + printable_line(layout),
                     "Give --layout one of " + join(layout_names(), ", ") + ".");
}

const Lms& likeliest_lms(const std::vector<intake::FileNode>& nodes) {
    const Lms* best = &plain();
    std::ptrdiff_t most = 0;
    for (const auto lms : all_lms) {
        if (&lms() == &plain()) continue;
        const auto count = std::ranges::count_if(
            nodes, [&](const intake::FileNode& node) { return lms().fits(node, nodes); });
        if (count <= most) continue;
        best = &lms();
        most = count;
    }
    return *best;
}

std::vector<intake::FileNode> Lms::files_of(const SubmissionAttempt& attempt,
                                            const std::vector<AssignedExercise>& /*exercises*/,
                                            InstructorMessages& /*messages*/) const {
    std::vector<intake::FileNode> nodes;
    nodes.reserve(attempt.uploads.size());
    for (const Upload& upload : attempt.uploads) nodes.push_back(upload.node);
    return nodes;
}

// std::regex recurses for each byte, and an archive's names can be of any length.
bool name_fits(const std::string& name, std::smatch& parts, const std::regex& pattern) {
    return name.size() < 1000 && std::regex_match(name, parts, pattern);
}

intake::FileNode with_name(intake::FileNode node, std::string_view name) {
    if (!trim(name).empty() && name != "." && name != "..") node.name = name;
    return node;
}

std::string text_or_nothing(const intake::FileNode& file) {
    try {
        return clean_text(intake::read_node(file, intake::largest_source));
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace grader::lms
