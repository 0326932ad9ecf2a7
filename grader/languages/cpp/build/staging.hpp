// How a submission's files are laid out in the compiler's folder.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/language/language.hpp"
#include "languages/cpp/syntax/standard_headers.hpp"

namespace grader::cpp {

/// Indexes into a submission's files.
using FileSet = std::set<std::size_t>;

struct StagedFile {
    std::string path;  // In the compiler's folder.
    std::string text;
    Origin origin = Origin::provided;
};

/// All that one run of the compiler is shown.
struct Unit {
    std::vector<StagedFile> files;  // The first is compiled, and the others can be #included.
    std::vector<std::string> include_options;
    HeaderSet leading_includes;            // May be precompiled for it.
    std::vector<std::string> own_headers;  // Files of ours among them, which are read first.
};

/// Windows ignores letter case and takes backslashes, IDEs add include folders, and an LMS drops
/// folders. So an #include that misses is led to the closest file of that name.
class Staging {
public:
    /// The files must outlive it. `prelude` names the provided one that precedes a student's code.
    explicit Staging(const std::vector<SourceFile>& files, std::string_view prelude = {});

    /// A student's source is staged under a safe name, with `appended` after its text.
    Unit unit(std::size_t source, std::string_view appended = {}) const;

    /// The file and all that it may include, however indirectly.
    FileSet with_includes(std::size_t file) const;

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

    const std::vector<SourceFile>& files_;
    std::vector<Resolved> resolved_;  // By file.
    std::optional<std::size_t> prelude_;
};

/// What may be shown of a log: printable, and without the instructor's prefixes.
std::string shown_log(std::string_view log);

/// The name that a source's object file is linked under.
std::string object_name(std::size_t source);

}  // namespace grader::cpp
