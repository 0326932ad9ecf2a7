#include "engine/pipeline/build_problems.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/language/language.hpp"

namespace grader::pipeline {

std::optional<FileProblem> problem_of_languages(const Submission& submission) {
    const Languages languages = languages_of(submission.files);
    if (languages.size() == 1) return std::nullopt;
    return FileProblem{
        Reason::ambiguous,
        fmt::format("The submission is ambiguous: it may be in {}, since it has {}. Keep one.",
                    titles_of(languages), listed(names_of(submission.files)))};
}

std::optional<FileProblem> problem_after(const Build& build, const Submission& submission) {
    const std::string& asked = submission.asked_name;
    const bool is_unusable = !build.program && !submission.unusable_files.empty();
    if (submission.match != Match::direct && !build.has_entry && !is_unusable)
        return FileProblem{Reason::not_submitted, asked + " was not handed in."};
    if (submission.match == Match::contested ||
        (submission.match == Match::by_elimination && !build.ambiguity.empty())) {
        return FileProblem{
            Reason::ambiguous,
            fmt::format(
                "The submission is ambiguous: there is no {0}, and no exercise matches {1}. "
                "Rename the right file to {0}, or remove what is no answer.",
                asked, listed(names_of(submission.files)))};
    }
    if (!build.ambiguity.empty()) {
        return FileProblem{Reason::ambiguous,
                           "The submission is ambiguous: " + build.ambiguity + ". Keep one."};
    }
    if (is_unusable) return submission.unusable_files[0];
    return std::nullopt;
}

std::string compile_message(const Exercise& exercise, const Build& build) {
    if (!build.lacks_function) return "The submission does not compile.";
    return fmt::format("The submission must define `{}`.", exercise.function->written);
}

}  // namespace grader::pipeline
