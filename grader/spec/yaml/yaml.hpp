// Reading typed values from a YAML file. Whatever does not fit throws a located InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/names.hpp"
#include "model/points.hpp"
#include "spec/yaml/tree.hpp"

namespace grader::spec::yaml {

constexpr const char* cut_remedy =
    "Put the whole value in quotes, or write |2 after the colon and indent each line by two more "
    "spaces than the key. A real comment has two spaces before its #, and one after.";

/// What the values of one file share.
struct Document {
    std::string file;
    std::map<int, Diagnostic> warnings;  // By line.
};

/// A value, with what a message needs: its file, and a label such as "`time`".
class Value {
public:
    Value(NodePointer tree, std::shared_ptr<Document> document, std::string label)
        : tree_(std::move(tree)), document_(std::move(document)), label_(std::move(label)) {}

    Location where() const { return {document_->file, tree_->line, tree_->column}; }
    const std::string& label() const { return label_; }
    Value labelled(std::string label) const { return {tree_, document_, std::move(label)}; }

    bool is_scalar() const { return tree_->kind == TreeNode::Kind::scalar; }
    bool is_plain() const { return tree_->plain; }
    bool is_map() const { return tree_->kind == TreeNode::Kind::map; }
    bool is_nothing() const { return tree_->kind == TreeNode::Kind::nothing; }

    /// Any scalar, as typed.
    const std::string& text() const;
    /// Text that may hold a `#`. If one seems to have cut it short, that adds to warnings().
    const std::string& prose() const;
    /// The same for text that a program will see. Refuses curly quotes around it, and lines that
    /// YAML would join.
    const std::string& data() const;
    /// The comment on its line, with the spaces before it, if it has no quotes.
    const std::string& comment() const { return tree_->comment; }
    bool seems_cut() const { return tree_->cut != nullptr; }
    bool boolean() const;
    std::int64_t integer(std::int64_t least, std::int64_t most) const;
    double number() const;
    Duration duration(Duration least, Duration most) const;
    Bytes size(Bytes least, Bytes most) const;
    Points points() const;
    /// The position of the text among `words`.
    std::size_t one_of(const std::vector<std::string>& words) const;
    template <class Enum>
    Enum choice() const {
        return static_cast<Enum>(one_of(enum_names(Enum{})));
    }

    std::vector<Value> items() const;
    /// The items of a list, or a lone scalar as a list of one.
    std::vector<Value> one_or_more() const;
    /// Keys and values, for a map whose keys are free; otherwise see Fields.
    std::vector<std::pair<Value, Value>> entries() const;

    /// About all the values of this file that have been read so far, in file order.
    std::vector<Diagnostic> warnings() const;

    [[noreturn]] void fail(std::string cause, std::string remedy) const;
    /// "<label> must be <wanted>, but is <what was found>".
    [[noreturn]] void fail_type(std::string_view wanted, std::string remedy) const;

private:
    NodePointer tree_;
    std::shared_ptr<Document> document_;
    std::string label_;
};

/// A map with fixed keys. Any other key is refused, naming the nearest.
class Fields {
public:
    Fields(const Value& map, const std::vector<std::string>& keys);

    std::optional<Value> find(std::string_view key) const;
    /// `example` is a value to show in the remedy.
    Value require(std::string_view key, std::string_view example) const;
    /// Refuses more than one of `keys`; returns the one that is there, or "".
    std::string at_most_one_of(const std::vector<std::string>& keys) const;
    /// Refuses each of `keys` that is there: "`key` <why>". Spaces part them.
    void forbid(std::string_view keys, std::string_view why,
                const std::string& remedy = "Remove it.") const;

private:
    Value map_;
    std::vector<std::pair<Value, Value>> entries_;
};

/// Takes the bytes in any encoding and with any line ends.
Value parse(std::string_view bytes, const std::string& file, const std::string& encoding = {});
Value load(const std::filesystem::path& path, const std::string& encoding);

/// The top map of one of our files, which has `format` besides `keys`. The format is checked
/// first, since a newer file may well have keys that are unknown here.
Fields versioned_fields(const Value& root, std::vector<std::string> keys);

/// Someone's text in backquotes, cut to fit in a message.
std::string cite(std::string_view text);

/// "Did you mean `x`?" if `typed` is close to one of `known`, else `otherwise`.
std::string suggestion(std::string_view typed, const std::vector<std::string>& known,
                       const std::string& otherwise);

}  // namespace grader::spec::yaml
