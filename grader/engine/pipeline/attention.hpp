// What an instructor should look at, because a guess or a limit of ours may have moved a score.
#pragma once

#include "engine/language/build.hpp"
#include "model/submission.hpp"

namespace grader::pipeline {

/// Sentences on one exercise's result, each with what settles it.
std::vector<Message> attention_for(const Submission& submission, const Build& build,
                                   const Result& result);

/// A line more, if a compile error could be the author's.
std::optional<Message> unproved_harness_doubt(const Exercise& exercise, const Result& result);
/// A line more, if only hidden code does not compile with the work, and its author was told no
/// cause.
std::optional<Message> hidden_error_doubt(const Build& build, const Result& result);
/// A line more, if the student had edited a file that the instructor's replaces.
std::optional<Message> replaced_files_doubt(const Exercise& exercise, const Submission& submission,
                                            const Result& result);

/// On the sources that went into no exercise's program.
struct UnusedSources {
    Message message;
    bool needs_attention = false;  // The student lost points.
};

/// Of one student; `results` has one for each submission.
std::optional<UnusedSources> unused_sources(const std::vector<Submission>& submissions,
                                            const std::vector<Result>& results);

}  // namespace grader::pipeline
