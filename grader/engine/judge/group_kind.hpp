// The interface behind which each kind of group is judged. A kind is a file in judge/groups/ and a
// line in the list in group_kind.cpp.
#pragma once

#include <memory>

#include "engine/judge/solution.hpp"
#include "spec/course.hpp"

namespace grader::judge {

struct PreparedCase;

/// How a case's program is run.
struct CaseRun {
    cpp::Invocation invocation;
    store::Blob input;
};

/// Files, by their names from some folder.
using NamedFiles = std::map<std::string, store::Blob>;

/// A group as a handout has it.
struct HandoutGroup {
    std::string yaml;  // The keys of its kind, without indentation. Empty: it is left out.
    NamedFiles files;  // For the folder of test cases.
};

/// One group of a suite, with all that it needs from the author at hand. Safe to use from many
/// threads. `item` is a case's index in group().
class PreparedGroup {
public:
    explicit PreparedGroup(Group group) : group_(std::move(group)) {}
    virtual ~PreparedGroup() = default;

    /// With all of its cases.
    const Group& group() const { return group_; }

    /// The program that the case runs, or its result if nothing has to run. `watcher` is null
    /// for the program that is graded.
    virtual CaseBuild build(const Solution& solution, std::size_t item,
                            const Instrumentation* watcher) const = 0;

    /// These two are asked only where `build` has given a program.
    virtual CaseRun run_of(std::size_t /*item*/) const { return {}; }
    virtual CaseResult assess(const sandbox::Run& /*run*/, const CaseBuild& /*build*/,
                              std::size_t /*item*/) const {
        return {};
    }

    /// The cases that pass in one run of all that share this one's program, where there can be such
    /// a run. It says nothing of the others.
    using JointRunner = std::function<sandbox::Run(const cpp::Invocation&)>;
    virtual std::set<std::size_t> passing_together(std::size_t /*item*/,
                                                   const JointRunner& /*run*/) const {
        return {};
    }

    /// All that a case's result depends on besides the solution and the limits, for the cache.
    virtual std::vector<Digest> identify(std::size_t item) const = 0;

    /// Of a public group. `first_number` is free for naming files, and so are those after it.
    virtual HandoutGroup for_handout(std::size_t first_number) const = 0;

    /// Whether its cases show what the solution does, and not how it is written or tested.
    virtual bool tests_behaviour() const { return true; }
    /// The instructor's programs that it builds solutions into.
    virtual std::vector<const cpp::Harness*> harnesses() const { return {}; }
    /// The Debian packages that it needs besides the compiler.
    virtual std::vector<std::string> packages() const { return {}; }
    /// The case's input and answer, or null for a kind that has none.
    virtual const PreparedCase* data_of(std::size_t /*item*/) const { return nullptr; }

protected:
    Group group_;
};

/// What preparing a group can draw on. It outlives the group.
struct SuiteContext {
    const AuthorTools& tools;
    Lazy<std::unique_ptr<Solution>> reference;  // Null where there is none, as in a handout.
    Lazy<MemoryChecker> checker;                // Throws Fault if this machine has none.
    std::function<const PreparedGroup&(std::size_t)> other_group;  // It must not lead back.
};

struct GroupKind {
    spec::GroupReader reader;
    /// The author's mistakes throw InputError.
    std::unique_ptr<PreparedGroup> (*prepare)(const SuiteContext& suite, const Group& group);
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

/// As its kind does.
std::unique_ptr<PreparedGroup> prepare_group(const SuiteContext& suite, const Group& group);

}  // namespace grader::judge
