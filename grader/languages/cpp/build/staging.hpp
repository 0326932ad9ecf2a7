// How a submission's files are laid out in the compiler's folder.
#pragma once

#include <algorithm>
#include <set>

#include "engine/language/language.hpp"
#include "languages/cpp/syntax/standard_headers.hpp"

namespace grader::cpp {

/// Indexes into a submission's files.
using FileSet = std::set<std::size_t>;

FileSet filtered(FileSet files, const auto& wanted) {
    std::erase_if(files, std::not_fn(wanted));
    return files;
}

/// Keeps the items that are `wanted`, unless none is.
void prefer(auto& items, const auto& wanted) {
    if (std::ranges::any_of(items, wanted)) std::erase_if(items, std::not_fn(wanted));
}

struct StagedFile {
    std::string path;  // In the compiler's folder.
    std::string text;
    Origin origin = Origin::provided;

    bool operator==(const StagedFile&) const = default;
};

/// All that one run of the compiler is shown.
struct Unit {
    std::vector<StagedFile> files;  // The first is compiled, and the others can be #included.
    Flags include_options;
    HeaderSet leading_includes;  // May be precompiled for it.
    bool has_prelude = false;

    bool operator==(const Unit&) const = default;
    bool has_students_code() const;
    /// With the text that `edit` gives for each file. If any changes, `header` is read before all.
    Unit edited(StagedFile header, const std::function<std::string(const StagedFile&)>& edit) const;
};

/// The files of one build, and which of them each #include means.
///
/// Windows ignores letter case and takes backslashes, IDEs add include folders, and an LMS drops
/// folders. So an #include that misses is led to the closest file of that name.
class Staging {
public:
    /// `prelude` names the provided file that precedes a student's code.
    explicit Staging(std::vector<SourceFile> files, std::string_view prelude = {});

    const std::vector<SourceFile>& files() const { return files_; }
    const SourceFile& operator[](std::size_t file) const { return files_[file]; }
    std::size_t size() const { return files_.size(); }
    /// size() if there is none.
    std::size_t index_of(std::string_view name) const;
    Origin origin(std::size_t file) const { return origin_of(files_[file].name); }
    /// Its name without folder and ending, in small letters.
    std::string stem_of(std::size_t file) const;

    FileSet all() const;
    FileSet sources_of(Origin wanted) const;
    std::vector<std::string> names_of(const FileSet& files) const;
    /// The first of each text.
    FileSet without_copies(const FileSet& files) const;

    /// A student's source is staged under a safe name, with `appended` after its text.
    Unit unit(std::size_t source, std::string_view appended = {}) const;
    /// Of a source of ours, which reaches any file with its include_line().
    Unit unit_of_text(std::string text) const;
    std::string include_line(std::size_t file) const;

    /// The files and all that they may include, however indirectly.
    FileSet with_includes(FileSet files) const;
    FileSet with_includes(std::size_t file) const { return with_includes(FileSet{file}); }
    /// Those that one of `files` may include, other than itself.
    FileSet included_by(const FileSet& files) const;

    /// The file that an #include in `from` is led to.
    std::optional<std::size_t> meant_by(std::string_view written, std::size_t from) const;

    /// Those of `files` that share the most folders with `from`.
    FileSet closest(const FileSet& files, std::size_t from) const;

    /// A tool's output, with the student's names in place of the staged ones.
    std::string with_real_names(std::string_view log) const;

private:
    struct Resolved {
        std::string text;  // With the #includes that missed corrected.
        FileSet includes;
        std::set<std::string> include_options;
    };

    Resolved resolve(std::size_t file) const;
    HeaderSet leading_includes_from(std::size_t file) const;

    std::vector<SourceFile> files_;
    std::vector<Resolved> resolved_;  // By file.
    std::string prelude_;
};

/// What may be shown of a log: printable, and without the instructor's prefixes.
std::string shown_log(std::string_view log);

/// The name that a source's object file is linked under.
std::string object_name(std::size_t source);

}  // namespace grader::cpp
