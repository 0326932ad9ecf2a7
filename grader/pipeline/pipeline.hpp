// Grading and explaining, as one step.
#pragma once

#include "explain/explainer.hpp"

namespace grader::pipeline {

struct ExaminerSettings {
    judge::JudgeOptions judging;
    bool explain = true;
    std::function<void(const std::string&)> notify;  // Gets remarks for the user.
};

/// For one exercise; safe to use from many threads.
class Examiner {
public:
    Examiner(toolchain::Toolchain& toolchain, const Exercise& exercise,
             const ExaminerSettings& settings);

    const Exercise& exercise() const { return judge_.exercise(); }
    toolchain::Toolchain& toolchain() const { return judge_.tools().toolchain(); }

    Result examine(const Submission& submission, std::optional<CaseIndex> only = {}) const;

    /// Whether nothing that `earlier` depends on has changed.
    bool still_holds(const Result& earlier, const Submission& submission) const;

private:
    judge::PreparedExercise judge_;
    std::optional<explain::Explainer> explainer_;
};

}  // namespace grader::pipeline
