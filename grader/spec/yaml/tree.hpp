// A YAML document as a tree that remembers where everything was written.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.hpp"
#include "base/units.hpp"

namespace grader::spec::yaml {

constexpr Bytes largest_file = mib(2);
constexpr std::size_t deepest_nesting = 32;
/// These two count an alias as all that it stands for.
constexpr std::size_t most_values = 2'000'000;
constexpr Bytes most_text = mib(64);

struct TreeNode;
/// An alias shares its anchor's tree.
using NodePointer = std::shared_ptr<const TreeNode>;

struct Entry {
    NodePointer key;  // A scalar.
    NodePointer value;
};

/// Text that YAML dropped as a comment, though it looks like a part of the value beside it.
struct Cut {
    Location where;
    std::string text;
    bool whole_line = false;
};

struct TreeNode {
    enum class Kind { nothing, scalar, list, map };

    Kind kind = Kind::nothing;
    int line = 1;
    int column = 1;
    bool plain = false;   // A scalar without quotes or a block mark.
    bool folded = false;  // A plain scalar of several lines, which YAML joins with spaces.
    std::string text;     // As typed: `010`, `no` and `null` are not interpreted.
    std::string comment;  // What follows a scalar without quotes on its line, from its end on.
    std::shared_ptr<const Cut> cut;  // Of a scalar; usually null.
    std::vector<NodePointer> items;
    std::vector<Entry> entries;  // Keys are unique, and `<<` is already merged.
};

/// Reads one document from clean text (see clean_text). Throws InputError, naming `file`.
NodePointer parse_tree(std::string_view text, const std::string& file);

}  // namespace grader::spec::yaml
