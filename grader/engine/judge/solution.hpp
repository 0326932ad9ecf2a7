// One solution's files, and the programs that its groups have had built from them.
#pragma once

#include <any>
#include <mutex>

#include "engine/judge/author_tools.hpp"
#include "engine/judge/checks.hpp"
#include "engine/judge/luck.hpp"
#include "model/message.hpp"
#include "model/scoring.hpp"

namespace grader::judge {

inline bool is_in_scope(const Group& group, Scope scope) {
    return !group.hidden || scope == Scope::full;
}

/// What one case runs, or else its result.
struct CaseBuild {
    std::optional<Runnable> program;
    CaseResult result;
    std::vector<SourceFile> sources;         // The student's files in it.
    std::vector<std::string> undefined;      // What it declares, but does not define.
    Lazy<Luck> luck{[] { return Luck(); }};  // A case whose verdict is stored needs none.
    bool is_checked = false;
};

/// What builds have to say about the solution as a whole.
struct BuildNotes {
    std::string log;                // It quotes nothing hidden.
    std::set<std::string> sources;  // The names of the files that were used.
    Message ambiguity;
    bool passed_limit = false;
    bool lacks_definitions = false;
    std::set<Message> doubts;  // As in Build.
};

/// Safe to use from many threads. Each program is built once.
class Solution {
public:
    /// `whole` is its own program, if that has been built. In the public scope, no hidden group
    /// builds it or has a say in anything about it. With `checks`, each program is first built with
    /// them, and plainly if that fails.
    Solution(const AuthorTools& tools, std::vector<SourceFile> files,
             std::optional<Build> whole = {}, Scope scope = Scope::full,
             const Checks* checks = nullptr);

    const AuthorTools& tools() const { return tools_; }
    Scope scope() const { return scope_; }
    bool is_judged_by(const Group& group) const { return is_in_scope(group, scope_); }
    const Checks* checks() const { return checks_; }
    /// The watcher that gives a program without checks.
    const Instrumentation* plain() const;
    /// All that was handed in for the exercise.
    const std::vector<SourceFile>& files() const { return files_; }
    /// Those of `submit` that it lacks.
    std::vector<std::string> missing() const;
    /// A case that cannot be built.
    CaseResult failure(const std::string& log) const;

    /// The program that starts in its own code. `watcher` is null for its first build.
    const CaseBuild& whole_program(const Instrumentation* watcher) const;
    /// Of a program that is made of these of its files, the provided ones and `tests`.
    Lazy<Luck> luck_with(const std::vector<SourceFile>& sources, std::vector<SourceFile> tests,
                         bool has_unset_locals) const;

    /// Something that many cases share. It is told from others by its type and its `owners`.
    template <class Value>
    const Value& once(const std::vector<const void*>& owners,
                      const std::function<Value()>& compute) const {
        return std::any_cast<const Value&>(
            kept_.get(key_of(typeid(Value), owners), [&] { return std::any(compute()); }));
    }

    /// Adds to notes().
    void note(const BuildNotes& more) const;
    void note_use(const std::vector<SourceFile>& sources, const std::string& log = {}) const;
    BuildNotes notes() const;

private:
    static std::string key_of(const std::type_info& type, const std::vector<const void*>& owners);

    const AuthorTools& tools_;
    std::vector<SourceFile> files_;
    const Language& language_;
    Scope scope_;
    const Checks* checks_;
    Lazy<Build> whole_;
    mutable Memo<std::any> kept_;
    mutable std::mutex mutex_;
    mutable BuildNotes notes_;
};

}  // namespace grader::judge
