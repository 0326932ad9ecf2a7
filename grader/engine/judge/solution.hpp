// One solution's files, and the programs that its groups have had built from them.
#pragma once

#include <any>

#include "engine/judge/luck.hpp"
#include "engine/judge/memory/memory_checker.hpp"
#include "languages/cpp/harness/harness.hpp"
#include "model/scoring.hpp"

namespace grader::judge {

/// What one case runs, or else its result.
struct CaseBuild {
    std::optional<store::Blob> program;
    CaseResult result;
    std::vector<SourceFile> sources;         // The student's files in it.
    std::vector<std::string> undefined;      // As in HarnessBuild.
    Lazy<Luck> luck{[] { return Luck(); }};  // A case whose verdict is stored needs none.
};

/// What the builds so far have to say about the solution as a whole.
struct BuildNotes {
    std::string log;  // It quotes nothing hidden.
    std::string ambiguity;
    bool passed_limit = false;
    bool lacks_definitions = false;
    std::set<std::string> clashes;              // As in HarnessBuild.
    std::map<std::string, SourceFile> sources;  // By name.
};

/// Safe to use from many threads. Each program is built once.
class Solution {
public:
    /// `whole` is its program with its own main(), if that has been built.
    Solution(const AuthorTools& tools, std::vector<SourceFile> files,
             std::optional<cpp::Build> whole = {});

    const AuthorTools& tools() const { return tools_; }
    /// All that was handed in for the exercise.
    const std::vector<SourceFile>& files() const { return files_; }
    /// Those of `submit` that it lacks.
    std::vector<std::string> missing() const;
    /// For building it into a harness.
    const cpp::BuildRequest& request() const { return request_; }

    /// The same with only the files that rules apply to, and not with strays that lie beside them.
    cpp::BuildRequest own_code() const;

    /// A case that cannot be built.
    CaseResult failure(const std::string& log) const;

    /// In both, `watcher` is null for the program that is graded.
    const CaseBuild& whole_program(const Instrumentation* watcher) const;
    /// The harness must outlive the solution.
    const CaseBuild& program_with(const cpp::Harness& harness, bool is_hidden,
                                  const Instrumentation* watcher) const;

    /// Something that all the cases of a group share. `owner` tells such things apart.
    template <class Value>
    const Value& once(const void* owner, const std::function<Value()>& compute) const {
        return std::any_cast<const Value&>(
            kept_.get(key_of(owner), [&] { return std::any(compute()); }));
    }

    void note_log(const std::string& log) const;
    void note_limit(bool was_passed) const;
    void note_sources(const std::vector<SourceFile>& sources) const;
    BuildNotes notes() const;

    /// The result of an earlier group's case, run now if it was skipped. The pipeline sets it.
    std::function<CaseResult(CaseIndex)> result_of;
    /// Builds the programs of every group. The pipeline sets it too.
    std::function<void()> build_all;

private:
    static std::string key_of(const void* owner, const void* other = nullptr);
    Lazy<Luck> luck_with(const std::vector<SourceFile>& sources, std::vector<SourceFile> tests,
                         bool has_unset_locals) const;
    std::string public_log_of(const cpp::HarnessBuild& build, bool is_hidden) const;

    const AuthorTools& tools_;
    std::vector<SourceFile> files_;
    cpp::BuildRequest request_;
    Lazy<cpp::Build> whole_;
    mutable Memo<CaseBuild> builds_;
    mutable Memo<std::any> kept_;
    mutable std::mutex mutex_;
    mutable BuildNotes notes_;
};

std::string describe_clash(const std::string& name);

/// The CE of a case that calls a function that is declared but not defined.
CaseResult undefined_call(const std::string& function);
/// The same, if the run's log says that it ended so.
std::optional<CaseResult> undefined_call_in(const sandbox::Run& run, const CaseBuild& build);

}  // namespace grader::judge
