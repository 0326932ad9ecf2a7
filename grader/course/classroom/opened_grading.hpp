// The first step of grading a class: copying and checking the marks, and opening the output folder.
#pragma once

#include "course/classroom/output_folder.hpp"
#include "course/marks/marks_owner.hpp"

namespace grader::classroom {

class OpenedGrading {
public:
    /// A mistake in the marks throws InputError before any result is touched.
    /// `setup` is absent for shards of release 1, which take no marks.
    OpenedGrading(const fs::path& root, std::optional<store::GradingSetup> setup,
                  const std::vector<marks::ClassMember>& members,
                  const marks::MarkedAssignment& assignment);

    const OutputFolder& out() const { return out_; }
    /// Its `attention` says what the user should know of the marks.
    const std::optional<store::GradingSetup>& setup() const { return setup_; }
    /// Null without a setup.
    const marks::ClassMarks* marks() const { return marks_ ? &*marks_ : nullptr; }

private:
    std::optional<marks::ClassMarks> read_marks(const fs::path& root,
                                                const std::vector<marks::ClassMember>& members);

    std::optional<store::GradingSetup> setup_;
    std::optional<marks::ClassMarks> marks_;
    OutputFolder out_;
};

}  // namespace grader::classroom
