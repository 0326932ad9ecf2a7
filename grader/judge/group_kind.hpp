// The interface behind which each kind of group is judged. A kind is a file in judge/groups/ and a
// line in the list in group_kind.cpp.
#pragma once

#include <memory>

#include "judge/author_tools.hpp"
#include "spec/course.hpp"

namespace grader::judge {

struct PreparedCase;

/// One group of a suite, with all that it needs from the author at hand. Its cases are numbered as
/// in the Group. Safe to use from many threads.
class PreparedGroup {
public:
    virtual ~PreparedGroup() = default;

    /// The program that its cases run, made from the files that were chosen for the submission.
    virtual store::Blob build(const toolchain::Build& submission) const = 0;

    /// One run of a case. It may be asked for again, where load may have caused a timeout.
    virtual sandbox::Run run(const toolchain::Program& program, std::size_t item,
                             sandbox::RunConditions conditions) const = 0;

    virtual CaseResult assess(const sandbox::Run& run, std::size_t item) const = 0;

    /// All that a case's result depends on besides the program and the limits, for the cache.
    virtual std::vector<Digest> identify(std::size_t item) const = 0;

    /// The case's input and answer, or null for a kind that has none.
    virtual const PreparedCase* data_of(std::size_t /*item*/) const { return nullptr; }
};

struct GroupKind {
    spec::GroupReader reader;
    std::unique_ptr<PreparedGroup> (*prepare)(const AuthorTools& tools, const Group& group);
};

/// Those of every kind.
spec::GroupReaders group_readers();
/// Reads an exercise whose groups may be of any kind.
Exercise load_exercise(const spec::Course& course, const std::string& id);

/// As its kind does. The tools must outlive it, and the author's mistakes throw InputError.
std::unique_ptr<PreparedGroup> prepare_group(const AuthorTools& tools, const Group& group);

}  // namespace grader::judge
