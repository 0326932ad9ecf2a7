// The C++ files of a suite, as parts of the programs that solutions are built into.
#pragma once

#include "engine/judge/solution.hpp"

namespace grader::judge {

/// The reference does not pass what the suite asks of students.
class ReferenceFails : public InputError {
public:
    /// The flaws may quote a hidden test, and are then left out of what().
    ReferenceFails(const Group& group, std::vector<Diagnostic> flaws)
        : InputError(
              group.hidden
                  ? std::vector<Diagnostic>{{group.where,
                                             "the reference fails a case of the hidden group " +
                                                 group.name,
                                             "`grader verify` says which, and why."}}
                  : flaws),
          in_full_(std::move(flaws)) {}
    ReferenceFails(const Group& group, const std::string& details, const std::string& remedy)
        : ReferenceFails(group, {{group.where, details, remedy}}) {}

    const std::vector<Diagnostic>& in_full() const { return in_full_; }

private:
    std::vector<Diagnostic> in_full_;
};

/// These sources of the folder of test cases and what they include from it, with tests_prefix.
/// Nothing else of the suite is in reach of their compiler.
std::vector<SourceFile> suite_files_for(const Exercise& exercise,
                                        const std::vector<std::string>& sources);

/// `sources` and those of `files` that they include.
std::vector<SourceFile> with_includes(const std::vector<SourceFile>& files,
                                      const std::vector<std::string>& sources);

/// Throws InputError, at the first error's place if it has one, unless the harness builds.
store::Blob require_build(const Solution& reference, const cpp::Harness& harness,
                          const Location& where);

/// All that can be checked without a reference: the sources that include no file of the student's.
void require_compiling_alone(const AuthorTools& tools, const cpp::Harness& harness,
                             const Location& where);

/// Whether a provided source has main(), so that the student's program is not a whole one.
bool provides_main(const Exercise& exercise);

}  // namespace grader::judge
