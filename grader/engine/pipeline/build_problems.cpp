#include "engine/pipeline/build_problems.hpp"

#include "base/text.hpp"
#include "engine/language/language.hpp"

namespace grader::pipeline {

std::optional<FileProblem> problem_of_languages(const Submission& submission) {
    const Languages languages = languages_of(submission.files);
    if (languages.size() == 1) return std::nullopt;
    return FileProblem{Reason::ambiguous,
                       Message("ambiguous.languages", {{"languages", titles_of(languages)},
                                                       {"files", names_of(submission.files)}})};
}

std::optional<FileProblem> problem_after(const Build& build, const Submission& submission) {
    const std::string& asked = submission.asked_name;
    const bool is_unusable = !build.program && !submission.unusable_files.empty();
    if (submission.match != Match::direct && !build.has_entry && !is_unusable)
        return FileProblem{Reason::not_submitted, not_handed_in({asked})};
    if (submission.match == Match::contested ||
        (submission.match == Match::by_elimination && !build.ambiguity.empty())) {
        return FileProblem{Reason::ambiguous,
                           Message("ambiguous.no_match",
                                   {{"name", asked}, {"files", names_of(submission.files)}})};
    }
    if (!build.ambiguity.empty()) {
        return FileProblem{Reason::ambiguous,
                           Message("ambiguous.build", {{"why", build.ambiguity}})};
    }
    if (is_unusable) return submission.unusable_files[0];
    return std::nullopt;
}

Message compile_message(const Exercise& exercise, const Build& build) {
    if (!build.lacks_function) return Message("build.does_not_compile");
    return Message("build.must_define", {{"function", exercise.function->written}});
}

}  // namespace grader::pipeline
