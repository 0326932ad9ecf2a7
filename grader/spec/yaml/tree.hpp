// A YAML document as a tree that remembers where everything was written.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/units.hpp"

namespace grader::spec::yaml {

constexpr Bytes largest_file = mib(2);
/// These two count an alias as all that it stands for.
constexpr std::size_t deepest_nesting = 32;
constexpr Bytes most_text = mib(64);

struct TreeNode;
/// An alias shares its anchor's tree.
using NodePointer = std::shared_ptr<const TreeNode>;

/// Text that YAML dropped as a comment, though it may be a part of the value beside it, as in
/// `expected: Case #1: 3`.
struct Cut {
    Location where;
    std::string text;
};

struct TreeNode {
    enum class Kind { nothing, scalar, list, map };

    Kind kind = Kind::nothing;
    int line = 1;
    int column = 1;
    std::size_t offset = 0;
    std::size_t height = 0;  // The levels of lists and maps in it.
    bool plain = false;      // A scalar without quotes or a block mark.
    bool folded = false;     // A plain scalar of several lines, which YAML joins with spaces.
    std::string text;        // As typed: `010`, `no` and `null` are not interpreted.
    std::string comment;     // What follows a plain scalar on its line, from its end on.
    std::shared_ptr<const Cut> cut;  // Of a scalar; usually null.
    std::vector<NodePointer> items;
    /// The keys are unique scalars, and `<<` is already merged.
    std::vector<std::pair<NodePointer, NodePointer>> entries;
};

/// Reads one document from clean text (see clean_text). Throws InputError, naming `file`.
NodePointer parse_tree(const std::string& text, const std::string& file);

}  // namespace grader::spec::yaml
