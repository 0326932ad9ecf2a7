// One folder of copies of a marks file and its log.
//
// It holds numbered versions: marks-1.csv, log-1.jsonl and so on. Only the marking page's saves go
// into the latest version, since the log says what they replaced. Any other change starts a new
// one, and none is removed.
#pragma once

#include <functional>
#include <map>

#include "base/files.hpp"

namespace grader::marks {

/// What the copies in one folder are of: its about.json.
struct Marking {
    struct Work {
        std::string student;
        std::string hash;
    };

    std::string title;
    std::string file;  // The marks file, from the output folder.
    std::vector<std::string> exercises;
    std::vector<Work> work;  // Of those who handed in, in student order.
};

/// Blank if it is no folder of ours.
Marking marking_in(const fs::path& folder);
/// Nullopt unless the folder is of a marking that shares an exercise with `like`.
std::optional<Marking> marking_in(const fs::path& folder, const Marking& like);

/// The students of `now` who are in `then` too, with the same files or with others.
std::vector<std::string> students_in_both(const Marking& then, const Marking& now, bool same_files);

/// The numbered copies of one file in one folder.
class Versions {
public:
    static Versions of_marks(const fs::path& folder) { return {folder, "marks-", ".csv"}; }
    static Versions of_log(const fs::path& folder) { return {folder, "log-", ".jsonl"}; }

    fs::path latest() const { return numbered(count()); }
    fs::path next() const { return numbered(files_.empty() ? 1 : count() + 1); }
    std::string read() const { return files_.empty() ? "" : read_file(latest()); }
    auto newest_first() const { return files_; }

private:
    Versions(fs::path folder, std::string prefix, std::string ending);
    std::int64_t count() const { return files_.empty() ? 1 : files_.begin()->first; }
    fs::path numbered(std::int64_t number) const;

    fs::path folder_;
    std::string prefix_;
    std::string ending_;
    std::map<std::int64_t, fs::path, std::greater<>> files_;  // By number.
};

/// Adds whatever is new in the two texts. If `log` does not continue the latest copy, returns that.
std::optional<fs::path> copy_into(const fs::path& folder, const Marking& marking,
                                  const std::string& marks_file, const std::string& log);

/// Creates the file if it is not there.
void append_to(const fs::path& file, std::string_view bytes);

}  // namespace grader::marks
