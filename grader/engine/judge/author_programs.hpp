// The programs that come with an exercise. Each is compiled when it is first needed.
#pragma once

#include "engine/language/language.hpp"
#include "model/exercise.hpp"

namespace grader::judge {

/// Not so for a copy of a provided file, or for the tests that the student wrote.
bool is_graded_code(const Exercise& exercise, const std::string& name);

/// How a solution of this exercise is built and run.
BuildRequest request_for(const Exercise& exercise, std::vector<SourceFile> sources);
Invocation invocation_for(const Exercise& exercise);

/// One program of the author's. Its mistakes are InputErrors.
class AuthorProgram {
public:
    /// A solution of `solved`, or else a tool such as a generator. `judging` is set for a checker
    /// or an interactor.
    AuthorProgram(const Workshop& workshop, const std::string& encoding, fs::path source,
                  const Exercise* solved = nullptr, const Comparison* judging = nullptr);
    AuthorProgram(const AuthorProgram&) = delete;
    AuthorProgram& operator=(const AuthorProgram&) = delete;

    const fs::path& source() const { return source_; }
    bool exists() const { return fs::exists(source_); }
    const Language& language() const { return *languages_of(request_->sources)[0]; }
    /// Covers all that the program's behaviour depends on; needs no compile.
    const Digest& identity() const { return *identity_; }
    const Program& program() const { return *program_; }

private:
    fs::path source_;
    Lazy<BuildRequest> request_;
    Lazy<Digest> identity_;
    Lazy<Program> program_;
};

/// For `doctor`. Throws Fault unless this source builds, and prints what takes the place of its
/// WORD.
void require_printing(const Workshop& workshop, SourceFile source);

/// "failed: The program exited with code 1.", with the end of what the program said.
std::string describe_failure(const sandbox::Run& run, const Limits& limits);

}  // namespace grader::judge
