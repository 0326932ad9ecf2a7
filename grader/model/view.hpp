// A result that is fit to show. Renderers take this type, so a new format cannot leak hidden data.
#pragma once

#include "model/result.hpp"

namespace grader {

class View {
public:
    /// Of a hidden case, only the verdict is left, under an ordinal for a name.
    static View for_student(Result result);
    /// Everything: for the instructor, or on --reveal.
    static View revealed(Result result);

    /// For when hidden results are shown later or never. A finding or a small input may exist only
    /// because a hidden case failed, and so would tell of it.
    View without_hidden_outcomes() const;
    /// A team's copy is made from one member's result.
    View without_name() const;

    const Result& operator*() const { return result_; }
    const Result* operator->() const { return &result_; }

private:
    explicit View(Result result) : result_(std::move(result)) {}

    Result result_;
};

}  // namespace grader
