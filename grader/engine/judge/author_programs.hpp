// The programs that come with an exercise. Each is compiled when it is first needed.
#pragma once

#include "languages/cpp/program.hpp"
#include "model/exercise.hpp"

namespace grader::judge {

/// Not so for a copy of a provided file, or for the tests that the student wrote.
bool is_graded_code(const Exercise& exercise, const std::string& name);

/// How a solution of this exercise is built and run.
cpp::BuildRequest request_for(const Exercise& exercise, std::vector<SourceFile> sources);
cpp::Invocation invocation_for(const Exercise& exercise);

/// One source file of the author's. Its mistakes are InputErrors.
class AuthorProgram {
public:
    /// A solution of `solved`, or else a tool such as a generator, which has "grader.hpp" at hand.
    AuthorProgram(cpp::Toolchain& toolchain, const std::string& encoding, fs::path source,
                  const Exercise* solved = nullptr,
                  const std::vector<std::string>& flags = {"-std=gnu++17"});
    AuthorProgram(const AuthorProgram&) = delete;
    AuthorProgram& operator=(const AuthorProgram&) = delete;

    const fs::path& source() const { return source_; }
    bool exists() const { return fs::exists(source_); }
    /// Covers all that the program's behaviour depends on; needs no compile.
    const Digest& identity() const { return *identity_; }
    const cpp::Program& program() const { return *program_; }

private:
    fs::path source_;
    Lazy<cpp::BuildRequest> request_;
    Lazy<Digest> identity_;
    Lazy<cpp::Program> program_;
};

/// "exited with code 1", with the end of what the program said.
std::string describe_failure(const sandbox::Run& run, const Limits& limits);

}  // namespace grader::judge
