// Running inputs in a build that checks itself.
#pragma once

#include "engine/judge/groups/case_data.hpp"
#include "languages/cpp/diagnose/probe.hpp"
#include "languages/cpp/diagnose/wrong/unset_values.hpp"

namespace grader::cpp {

/// An input on which the graded build failed.
struct FailingInput {
    judge::PreparedCase data;
    Verdict verdict = Verdict::wa;
    bool is_hidden = false;
    bool is_shown = false;              // The student's report has it.
    std::optional<std::string> output;  // Of the graded build, if it is short.
};

/// One solution's program, with the sanitizers, the probe and sites for unset values.
class CheckedProgram {
public:
    /// `rewritten` is absent if the build is from the sources as they are.
    CheckedProgram(const judge::AuthorTools& tools, std::vector<SourceFile> sources,
                   std::optional<RewrittenSources> rewritten, const Build& build);

    const std::vector<SourceFile>& sources() const { return sources_; }
    /// With the compiler's warnings. original() gives their true places.
    const std::string& compile_log() const { return compile_log_; }
    Location original(const Location& where) const;

    /// What the sanitizers report, in order. An unset value that makes a difference comes first,
    /// and is `also_seen` unless some other value for it gives the right answer.
    std::vector<Finding> faults_on(const FailingInput& failure) const;
    /// The same for an input that the graded build gets right, and without unset values.
    std::vector<Finding> faults_on_passing(const judge::PreparedCase& data) const;

    /// Whether it prints what the graded build did, although its memory is laid out otherwise.
    bool prints_the_same(const FailingInput& failure) const;

    Count work_on(const store::Blob& input, Count most) const;

private:
    struct CheckedRun;

    sandbox::Run run(const store::Blob& input, Count steps, std::size_t sites_with_garbage) const;
    CheckedRun checked_run(const judge::PreparedCase& data, Count steps,
                           std::size_t sites_with_garbage) const;
    std::vector<Finding> reports_of(const CheckedRun& checked) const;
    std::optional<Finding> find_unset_value(const judge::PreparedCase& data, Count steps,
                                            const CheckedRun& with_zeros) const;

    const judge::AuthorTools& tools_;
    std::vector<SourceFile> sources_;
    std::optional<RewrittenSources> rewritten_;
    store::Blob binary_;
    Program program_;
    std::string compile_log_;
};

/// For one exercise; safe to use from many threads.
class Sanitizer {
public:
    /// `notify` is told, once, if the checks are not all available here.
    Sanitizer(const judge::AuthorTools& tools, std::function<void(const std::string&)> notify);

    /// `sources` are those of the graded program. Null if they do not build in this way.
    std::shared_ptr<const CheckedProgram> build(const std::vector<SourceFile>& sources) const;

    /// False once some check has turned out to be unavailable, which may change.
    bool is_complete() const { return is_complete_; }

private:
    const judge::AuthorTools& tools_;
    std::atomic<bool> is_complete_ = true;
    Lazy<std::optional<std::string>> checks_;  // The value of -fsanitize that works here.
};

}  // namespace grader::cpp
