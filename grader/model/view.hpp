// A result that is fit to show. Renderers take these types, so a new format cannot leak by mistake.
#pragma once

#include "model/result.hpp"

namespace grader {

/// A result for a reader who has been chosen: all of it, or a StudentView.
class View {
public:
    /// For the instructor, or on --reveal.
    static View revealed(Result result) { return View(std::move(result)); }

    const Result& operator*() const { return result_; }
    const Result* operator->() const { return &result_; }

protected:
    explicit View(Result result) : result_(std::move(result)) {}

    Result result_;
};

/// A result without its secrets. Redaction is its only constructor.
class StudentView : public View {
public:
    /// Of a hidden case, only the verdict is left, under an ordinal for a name.
    explicit StudentView(Result result);

    /// For when hidden results are shown later or never. A finding or a small input may exist only
    /// because a hidden case failed, and so would tell of it.
    StudentView without_hidden_outcomes() const;
};

}  // namespace grader
