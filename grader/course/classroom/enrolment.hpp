// Who is graded: everyone in the download, the gradebook or a team, and on which attempt.
#pragma once

#include "base/hash.hpp"
#include "course/lms/download.hpp"
#include "course/lms/gradebook/gradebook.hpp"

namespace grader::classroom {

/// One of a hand-in's attempts, as it would count for one student.
struct CountedAttempt {
    std::size_t number = 0;
    Timing timing;     // Of the first attempt that had the same code.
    std::string note;  // Says so, if that is another.
};

struct Student {
    std::string key;
    std::string name;
    std::string team;                  // Empty unless they share their work.
    std::optional<std::size_t> index;  // In the download; absent if they handed in nothing.
    CountedAttempt attempt;            // The latest that can earn points.
    /// If that is a teammate's upload: the attempts before it, latest first, back to the student's
    /// own. The one that earns the most counts, so that nobody loses by a teammate's upload.
    std::vector<CountedAttempt> fallbacks;
};

/// Of all the code that could be built. A lone file's name makes no difference to its program.
Digest hash_of_attempt(const intake::MatchedFiles& matched);

/// `layout` is empty for the download to be recognised.
lms::DownloadSettings download_settings(const Assignment& assignment, std::string layout,
                                        lms::Roster roster);

/// The assignment with each extension, time and override that names a team given to its members.
/// A member's own comes first.
Assignment with_team_entries_shared(Assignment assignment, const lms::Download& download);

/// In student order. Throws InputError for a member of a team who is not on the roster.
std::vector<Student> enrol(const lms::Download& download,
                           const std::vector<lms::RosterEntry>& roster,
                           const Assignment& assignment);

/// What the student handed in for each exercise, by default in `student.attempt`.
intake::MatchedFiles matched_files_of(const Student& student, const lms::Download& download,
                                      const Assignment& assignment,
                                      const CountedAttempt* attempt = nullptr);

}  // namespace grader::classroom
