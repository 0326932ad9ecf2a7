#include "intake/class_folder.hpp"

#include <map>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "intake/submission_files.hpp"

namespace grader::intake {

ClassListing list_class(const fs::path& folder, const fs::path& skipped) {
    std::error_code error;
    if (!fs::is_directory(folder, error)) {
        throw InputError(
            {folder}, "there is no such folder",
            "Give the folder that holds the submissions; for one file, use `grader check`.");
    }
    ClassListing listing;
    std::map<std::string, std::vector<fs::path>> by_student;
    for (const fs::path& entry : list_folder(folder)) {
        const std::string name = entry.filename();
        if (is_litter(name) || fs::equivalent(entry, skipped, error)) continue;
        if (fs::is_directory(fs::symlink_status(entry)) || is_source_name(name)) {
            by_student[student_of(entry)].push_back(entry);
        } else {
            listing.ignored.push_back(name);
        }
    }
    for (auto& [student, paths] : by_student)
        listing.hand_ins.push_back({student, std::move(paths)});
    if (listing.hand_ins.empty()) {
        throw InputError({folder}, "the folder holds no submissions",
                         "Each student needs a C++ source file or a sub-folder.");
    }
    return listing;
}

Submission read_hand_in(const FolderHandIn& hand_in) {
    if (hand_in.paths.size() == 1) return read_submission(hand_in.paths[0], hand_in.student);
    std::vector<std::string> names;
    for (const fs::path& path : hand_in.paths)
        names.push_back(printable_line(path.filename().native()));
    return {.student = hand_in.student,
            .name = hand_in.student,
            .obstacle =
                Obstacle{Reason::ambiguous, "The submission is ambiguous: " + join(names, " and ") +
                                                " belong to one student. Keep one."}};
}

}  // namespace grader::intake
