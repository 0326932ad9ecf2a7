// Putting a marks file, rows of it or its log back from their copies.
#pragma once

#include "course/marks/class_marks.hpp"
#include "course/marks/copy_folder.hpp"

namespace grader::marks {

/// What is put back if it is gone. A log that is only shorter than its copy counts as gone.
enum class Restore { nothing, log, log_and_file };

/// A class in its output folder, and where the copies of its marks go.
struct CopiedClass {
    fs::path root;
    MarksSettings settings;
    std::vector<ClassMember> members;
    Marking marking;
    fs::path state;  // This output folder's place in the state folder.
    fs::path in_history;
    fs::path in_state;

    /// Nullopt if it has a mistake.
    std::optional<MarksSheet> sheet_of(const std::string& marks_file) const;
    bool has_cells(const std::string& marks_file) const;
};

/// A folder of copies that are this class's.
struct FoundCopies {
    fs::path folder;
    Marking marking;
    bool is_from_state = false;
};

/// Adds to `remarks` what the user should know of it.
void restore_from(const CopiedClass& copied, const FoundCopies& found, Restore restore,
                  std::vector<std::string>& remarks);

/// The marks file and the log that would give the members `all_marks`. Each is empty unless the
/// real one has lost some of that.
std::pair<std::string, std::string> lost_since_results(const CopiedClass& copied,
                                                       const std::vector<Marks>& all_marks);

}  // namespace grader::marks
