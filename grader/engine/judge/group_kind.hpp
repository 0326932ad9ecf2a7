// The interface behind which each kind of group is judged. A kind is one file, and a line in the
// list in group_kind.cpp or, if it is about one language, in that language's.
#pragma once

#include <memory>

#include "engine/judge/solution.hpp"
#include "spec/course.hpp"
#include "store/json.hpp"

namespace grader::judge {

struct PreparedCase;

/// How a case's program is run.
struct CaseRun {
    Invocation invocation;
    store::Blob input;
};

/// A group as a handout has it.
struct HandoutGroup {
    store::Json keys;  // Those of its kind in cases.yaml. Null: it is left out.
    NamedFiles files;  // For the folder of test cases.

    /// Adds the contents, and returns the map that names them under a key such as `files`.
    store::Json add_data(const NamedFiles& data);
    /// Their names have tests_prefix.
    void add_sources(const std::vector<SourceFile>& sources);
};

/// The reference does not pass what the suite asks of students.
class ReferenceFails : public InputError {
public:
    /// The flaws may quote a hidden test, and are then left out of what().
    ReferenceFails(const Group& group, std::vector<Diagnostic> flaws)
        : InputError(
              group.hidden
                  ? std::vector<Diagnostic>{{group.where,
                                             "the reference fails a case of the hidden group " +
                                                 group.name,
                                             "`grader verify` says which, and why."}}
                  : flaws),
          in_full_(std::move(flaws)) {}
    ReferenceFails(const Group& group, const std::string& details, const std::string& remedy)
        : ReferenceFails(group, {{group.where, details, remedy}}) {}

    const std::vector<Diagnostic>& in_full() const { return in_full_; }

private:
    std::vector<Diagnostic> in_full_;
};

/// The results of one solution's cases, for a group whose own depend on them.
class CaseResults {
public:
    virtual ~CaseResults() = default;
    /// Of another group's case, which runs now if it was skipped.
    virtual CaseResult result_of(CaseIndex index) = 0;
};

/// One group of a suite, with all that it needs from the author at hand. Safe to use from many
/// threads. `item` is a case's index in group().
class PreparedGroup {
public:
    explicit PreparedGroup(Group group) : group_(std::move(group)) {}
    virtual ~PreparedGroup() = default;

    /// With all of its cases.
    const Group& group() const { return group_; }

    /// The case's result, if nothing has to run for it. This is asked first.
    virtual std::optional<CaseResult> decide(const Solution& /*solution*/, std::size_t /*item*/,
                                             CaseResults& /*others*/) const {
        return std::nullopt;
    }
    /// The program that the case runs. `watcher` is null for its first build.
    virtual CaseBuild build(const Solution& /*solution*/, std::size_t /*item*/,
                            const Instrumentation* /*watcher*/) const {
        return {};
    }
    /// These two are asked only where `build` has given a program.
    virtual CaseRun run_of(std::size_t /*item*/) const { return {}; }
    virtual CaseResult assess(const sandbox::Run& /*run*/, const CaseBuild& /*build*/,
                              std::size_t /*item*/) const {
        return {};
    }

    /// The cases that pass in one run of all that share this one's program, where there can be such
    /// a run. It says nothing of the others.
    using JointRunner = std::function<sandbox::Run(const Invocation&)>;
    virtual std::set<std::size_t> passing_together(std::size_t /*item*/,
                                                   const JointRunner& /*run*/) const {
        return {};
    }

    /// All that a case's result depends on besides the solution and the limits, for the cache.
    virtual std::vector<Digest> identify(std::size_t item) const = 0;

    /// Of a public group. `first_number` is free for naming files, and so are those after it.
    virtual HandoutGroup for_handout(std::size_t first_number) const = 0;

    /// A sentence for "Needs attention", if these files may not have earned this result.
    virtual std::optional<Message> doubt(const GroupResult& /*result*/,
                                         const std::vector<SourceFile>& /*files*/) const {
        return std::nullopt;
    }
    /// Whether it can now judge what that result had to take on trust.
    virtual bool outdates(const GroupResult& /*stored*/) const { return false; }
    /// The instructor's programs that it builds solutions into.
    virtual std::vector<const Harness*> harnesses() const { return {}; }
    /// The Debian packages that it needs besides the compiler.
    virtual std::vector<std::string> packages() const { return {}; }
    /// The case's input and answer, or null for a kind that has none.
    virtual const PreparedCase* data_of(std::size_t /*item*/) const { return nullptr; }

protected:
    Group group_;
};

/// An exercise's groups, and what preparing one can draw on.
class SuiteContext {
public:
    explicit SuiteContext(const AuthorTools& author_tools);
    SuiteContext(const SuiteContext&) = delete;
    SuiteContext& operator=(const SuiteContext&) = delete;

    /// Prepares it, if nothing has yet. That must not lead back to the group that asks.
    const PreparedGroup& group(std::size_t index) const { return **groups_.at(index); }
    /// The cases of the groups that run the solution. Those groups ask for no other.
    std::vector<CaseIndex> running_cases(Scope scope) const;
    /// Builds their programs, so that the solution's notes say which of its files they use.
    void build_programs(const Solution& solution) const;

    const AuthorTools& tools;
    const Lazy<std::unique_ptr<Solution>> reference;  // Null where there is none, as in a handout.

private:
    std::vector<Lazy<std::unique_ptr<PreparedGroup>>> groups_;
};

struct GroupKind {
    spec::GroupReader reader;
    /// The author's mistakes throw InputError.
    std::unique_ptr<PreparedGroup> (*prepare)(const SuiteContext& suite, const Group& group);
    bool suits_any_language = false;  // Though one language lists it.
};

/// For GroupKind::prepare.
template <class Prepared>
std::unique_ptr<PreparedGroup> prepare_as(const SuiteContext& suite, const Group& group) {
    return std::make_unique<Prepared>(suite, group);
}

/// Those of every kind.
spec::GroupReaders group_readers();
/// Reads an exercise whose groups may be of any kind.
Exercise load_exercise(const spec::Course& course, const std::string& id);

/// For a stored result that does not say.
CaseStyle style_of_kind(const std::string& key);

}  // namespace grader::judge
