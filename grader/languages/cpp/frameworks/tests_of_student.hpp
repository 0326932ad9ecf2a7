// Trying the tests that a student wrote on the reference, and on solutions that are wrong.
#pragma once

#include "languages/cpp/frameworks/framework.hpp"
#include "languages/cpp/frameworks/test_records.hpp"
#include "model/message.hpp"

namespace grader::cpp {

/// Whatever those builds and runs say could quote the solutions, so none of it is kept.
class TestsOfStudent {
public:
    /// `files` are the test source, first, and the student's headers that only it uses.
    TestsOfStudent(const judge::AuthorTools& tools, Framework framework,
                   std::vector<SourceFile> files, const BuildRequest& reference,
                   const Location& where);

    const Harness& harness() const { return harness_; }
    /// Why no test could be tried; no verdict if they could.
    const CaseResult& problem() const { return problem_; }
    /// Those that do not pass on the reference, and so earn nothing.
    const std::vector<ListedTest>& failing() const { return failing_; }

    /// Whether one of its builds ran into a limit on compiling.
    bool passed_limit() const { return passed_limit_; }

    /// The first test that fails on it, every time.
    std::optional<ListedTest> catcher_of(const BuildRequest& wrong) const;

    void reword_problem(Message message) { problem_.message = std::move(message); }

private:
    std::optional<Runnable> build_with(const BuildRequest& solution) const;
    Verdict run(const Program& program, const ListedTest& test) const;

    const judge::AuthorTools& tools_;
    Framework framework_;
    Harness harness_;
    bool may_fork_ = false;
    mutable std::atomic<bool> passed_limit_ = false;
    std::optional<Program> on_reference_;
    CaseResult problem_;
    std::vector<ListedTest> passing_;
    std::vector<ListedTest> failing_;
};

}  // namespace grader::cpp
