// Rerunning failing inputs in a build that checks itself.
#pragma once

#include "judge/prepared_exercise.hpp"

namespace grader::explain {

/// An input on which the ordinary build failed.
struct FailingInput {
    store::Blob input;
    Verdict verdict = Verdict::wa;
    bool hidden = false;
};

/// For one exercise; safe to use from many threads.
class Sanitizer {
public:
    /// `notify` is told, once, if the checks are not all available here.
    Sanitizer(const judge::AuthorTools& tools, std::function<void(const std::string&)> notify);

    /// Nullopt where sanitizers are unavailable.
    std::optional<store::Blob> build(const std::vector<SourceFile>& sources) const;

    std::optional<Finding> examine(const store::Blob& checked,
                                   const std::vector<SourceFile>& sources,
                                   const FailingInput& failure) const;

private:
    std::string report_on(const store::Blob& checked, const FailingInput& failure) const;

    const judge::AuthorTools& tools_;
    Lazy<std::optional<std::string>> checks_;  // The value of -fsanitize that works here.
};

}  // namespace grader::explain
