// An exercise that is ready to judge submissions in one language: its limits, its author's tools
// and its suite.
#pragma once

#include <future>

#include "engine/judge/prepared_suite.hpp"

namespace grader::judge {

struct JudgeOptions {
    double time_scale = 1;
    bool fresh = false;  // Stored verdicts are not used.
    /// For records: the course that the exercise was copied from, if it is a copy.
    std::optional<fs::path> course;
};

/// Safe to use from many threads.
class PreparedExercise {
public:
    /// The suite is prepared in the background, while the first submissions compile.
    PreparedExercise(const Workshop& workshop, Exercise exercise, JudgeOptions options);
    PreparedExercise(const PreparedExercise&) = delete;
    PreparedExercise& operator=(const PreparedExercise&) = delete;

    /// With the time scale applied.
    const Exercise& exercise() const { return exercise_; }
    const AuthorTools& tools() const { return tools_; }
    const Workshop& workshop() const { return tools_.workshop(); }
    const JudgeOptions& options() const { return options_; }
    /// Throws InputError for the author's mistakes, and Fault for the machine's.
    const PreparedSuite& suite() const { return *suite_.get(); }

    void wait_for_suite() const { suite_.wait(); }

    const Checks* checks() const { return tools_.checks(); }
    /// What is first built of a submission's files.
    BuildRequest first_request(std::vector<SourceFile> files) const;

    /// All that the submission's result depends on. Throws like suite().
    Record record_for(const Submission& submission, const std::vector<std::string>& linked) const;

    /// All that a program's results depend on, other than it and the case: for cache keys.
    Digest conditions() const;

private:
    Exercise exercise_;
    JudgeOptions options_;
    AuthorTools tools_;
    std::shared_future<std::unique_ptr<PreparedSuite>> suite_;
};

}  // namespace grader::judge
