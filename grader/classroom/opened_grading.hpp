// The first step of grading a class: checking the marks, opening the output folder, and seeing to
// it that there is a marks file and that no earlier marks are lost.
#pragma once

#include "classroom/output_folder.hpp"
#include "marks/marks_owner.hpp"

namespace grader::classroom {

class OpenedGrading {
public:
    /// If marks are wanted and have no file, it writes one: with the marks of the previous grading,
    /// or else blank. A mistake in the marks throws InputError before any result is touched.
    /// `setup` is absent for shards of release 1, which take no marks.
    OpenedGrading(const fs::path& root, std::optional<store::GradingSetup> setup,
                  const std::vector<marks::ClassMember>& members,
                  const marks::MarkedAssignment& assignment);

    const OutputFolder& out() const { return out_; }
    /// Its `attention` says what was done about the marks file.
    const std::optional<store::GradingSetup>& setup() const { return setup_; }
    /// Null without a setup.
    const marks::ClassMarks* marks() const { return marks_ ? &*marks_ : nullptr; }

private:
    std::optional<store::GradingSetup> setup_;
    std::optional<marks::ClassMarks> marks_;
    OutputFolder out_;
};

}  // namespace grader::classroom
