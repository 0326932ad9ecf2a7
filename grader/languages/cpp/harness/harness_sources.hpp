// Compiling the sources of one program of the instructor's, each as its origin demands.
#pragma once

#include "languages/cpp/harness/harness.hpp"
#include "languages/cpp/harness/own_symbols.hpp"

namespace grader::cpp {

/// The student's files come first, as in every other build, so that their objects are shared.
std::vector<SourceFile> staged_files(const BuildRequest& request, const Harness& harness);

/// A source or a file is an index into files(). Safe to use from many threads.
class HarnessSources {
public:
    /// All three must outlive it.
    HarnessSources(BuildSteps& steps, const BuildRequest& request, const Harness& harness);

    const std::vector<SourceFile>& files() const { return files_; }
    const Staging& staging() const { return staging_; }
    const StepSettings& settings() const { return settings_; }

    bool includes_students_code(std::size_t source) const;
    StepResult compile(std::size_t source) const;
    /// The student's files that the instructor's among `used` include, as a source of their own.
    /// With `helper`, that source of the tests follows them.
    StepResult headers_alone(const FileSet& used, std::optional<std::size_t> helper = {}) const;
    /// Gives `sides` the texts of a program that is linked from these sources.
    void add_texts(Sides& sides, const std::vector<std::size_t>& linked) const;

private:
    Origin origin(std::size_t file) const { return origin_of(files_[file].name); }
    StepResult compile_unit(std::size_t source, const Unit& unit, StepSettings settings) const;
    StepResult compile_with_students_code(std::size_t source, const Unit& unit,
                                          const StepSettings& settings) const;

    BuildSteps& steps_;
    const BuildRequest& request_;
    const Harness& harness_;
    const std::vector<SourceFile> files_;
    const Staging staging_;
    StepSettings settings_;
};

}  // namespace grader::cpp
