#include "course/intake/gaps.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "course/intake/submission_files.hpp"

namespace grader::intake {
namespace {

/// Whether some exercise uses a file for which `fits` holds.
bool uses_any(const MatchedFiles& matched, const std::function<bool(const SourceFile&)>& fits) {
    return std::ranges::any_of(matched.submissions, [&](const Submission& some) {
        return std::ranges::any_of(some.files, fits);
    });
}

// A source that another exercise has taken since was only matched wrongly before.
bool is_taken(const Submission& earlier, const MatchedFiles& now) {
    return std::ranges::any_of(earlier.files, [&](const SourceFile& old) {
        return is_source_name(old.name) && uses_any(now, [&](const SourceFile& file) {
                   return file.name == old.name && file.text == old.text;
               });
    });
}

/// Of those that `part` does not use yet. Another exercise's b/main.cpp is no new a/main.cpp.
const SourceFile* later_version(const SourceFile& old, const MatchedFiles& now, std::size_t part) {
    for (const SourceFile& spare : now.submissions[part].spare_files) {
        const auto is_it = [&](const SourceFile& file) { return file.name == spare.name; };
        if (is_it(old) ||
            (folded_file_name(spare.name) == folded_file_name(old.name) && !uses_any(now, is_it)))
            return &spare;
    }
    return nullptr;
}

}  // namespace

bool has_gap(const MatchedFiles& matched) {
    return std::ranges::any_of(matched.submissions, [](const Submission& submission) {
        return is_absent(submission) || !submission.missing.empty();
    });
}

std::vector<std::string> fill_gap(MatchedFiles& now, std::size_t part, const std::string& id,
                                  const Submission& earlier) {
    Submission& own = now.submissions[part];
    const bool takes_all = is_absent(own) && !earlier.problem;
    if (takes_all ? earlier.match == Match::contested || is_taken(earlier, now)
                  : !is_absent(own) && own.missing.empty())
        return {};
    Submission filled = takes_all ? earlier : own;
    filled.files = own.files;
    filled.spare_files = own.spare_files;
    const std::vector<std::string> had = names_of(own.files);
    std::vector<std::string> taken;
    for (const auto* list : {&earlier.files, &earlier.spare_files}) {
        for (const SourceFile& old : *list) {
            const std::string name = folded_file_name(old.name);
            if (std::ranges::count(had, name, folded_file_name) > 0) continue;
            const auto is_it = [&](const std::string& asked) {
                return folded_file_name(asked) == name;
            };
            const SourceFile* later = later_version(old, now, part);
            if (list == &earlier.files && !is_absent(filled) &&
                (takes_all || std::erase_if(filled.missing, is_it) > 0)) {
                const SourceFile& file = later != nullptr ? *later : old;
                filled.files.emplace_back(file).is_named = old.is_named;
                std::erase_if(filled.spare_files,
                              [&](const SourceFile& spare) { return spare.name == file.name; });
                if (later == nullptr) taken.push_back(old.name);
            } else if (later == nullptr && !old.is_named) {
                filled.spare_files.push_back(old);
            }
        }
    }
    // Two attempts without the exercise may still hold a mended header for a third.
    if (taken.empty() && !(is_absent(own) && is_absent(earlier))) return {};
    take_included_files(filled);
    if (takes_all) std::erase(now.attention, about_exercise(id, own.problem->message));
    own = std::move(filled);
    return taken;
}

std::vector<std::size_t> fill_gaps(MatchedFiles& now, const MatchedFiles& earlier,
                                   const std::vector<AssignedExercise>& exercises,
                                   bool is_present) {
    std::vector<std::size_t> filled;
    for (std::size_t part = 0; part < exercises.size(); ++part) {
        const std::string& id = exercises[part].id;
        const std::string taken =
            printable_line(join(fill_gap(now, part, id, earlier.submissions[part]), ", "));
        if (taken.empty()) continue;
        filled.push_back(part);
        (is_present ? now.notes : now.attention)
            .push_back(about_exercise(
                id, Message(is_present ? "note.from_attempt" : "attention.from_download",
                            {{"files", taken}})));
    }
    return filled;
}

}  // namespace grader::intake
