#include "course/lms/lms.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/listed.hpp"
#include "base/text.hpp"

namespace grader::lms {

namespace {

struct ListedLms {
    const Lms* system;
    int gradebook_turn = 9;  // Where one row fits two systems' headers, the lower turn wins.
};

}  // namespace

// For downloads, an earlier one wins a tie. Canvas's pattern fits some names of the others, and
// plain fits any.
static const std::vector<ListedLms>& all_lms() {
    static const std::vector<ListedLms> systems = {
        {&GRADER_LISTED(const Lms&, moodle), 2},      {&GRADER_LISTED(const Lms&, blackboard), 4},
        {&GRADER_LISTED(const Lms&, brightspace), 3}, {&GRADER_LISTED(const Lms&, gradescope)},
        {&GRADER_LISTED(const Lms&, canvas), 1},      {&plain()},
    };
    return systems;
}

std::vector<std::string> layout_names() {
    std::vector<std::string> names;
    names.reserve(all_lms().size());
    for (const ListedLms& lms : all_lms()) names.push_back(lms.system->layout());
    std::ranges::sort(names);
    return names;
}

const Lms& lms_called(std::string_view layout) {
    for (const ListedLms& lms : all_lms()) {
        if (lms.system->layout() == layout) return *lms.system;
    }
    throw InputError({}, "there is no layout called " + printable_line(layout),
                     "Give --layout one of " + join(layout_names(), ", ") + ".");
}

const Lms& likeliest_lms(const std::vector<intake::FileNode>& nodes) {
    const Lms* best = &plain();
    std::ptrdiff_t most = 0;
    for (const ListedLms& lms : all_lms()) {
        if (lms.system == &plain()) continue;
        const auto count = std::ranges::count_if(
            nodes, [&](const intake::FileNode& node) { return lms.system->fits(node, nodes); });
        if (count <= most) continue;
        best = lms.system;
        most = count;
    }
    return *best;
}

std::vector<const GradebookFormat*> gradebook_formats() {
    auto in_turn = all_lms();
    std::ranges::stable_sort(in_turn, {}, &ListedLms::gradebook_turn);
    std::vector<const GradebookFormat*> formats;
    for (const ListedLms& lms : in_turn) {
        if (const GradebookFormat* format = lms.system->gradebook_format())
            formats.push_back(format);
    }
    return formats;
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
        return clean_text(intake::read_node(file, intake::largest_source), file.encoding);
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace grader::lms
