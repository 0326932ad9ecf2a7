// Built from yaml-cpp's events rather than its nodes, which accept duplicate keys, ignore `<<`
// and a second document, and let aliases form cycles.
#include "spec/yaml/tree.hpp"

#include <fmt/format.h>
#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/text.hpp"
#include "spec/yaml/comments.hpp"
#include "spec/yaml/source.hpp"

namespace grader::spec::yaml {
namespace {

std::size_t offset_of(const YAML::Mark& mark) {
    return static_cast<std::size_t>(std::max(mark.pos, 0));
}

// What a walk over a tree would meet.
struct Weight {
    std::size_t values = 0;
    std::size_t bytes = 0;
};

struct FinishedNode {
    NodePointer tree;
    Weight weight;
    std::size_t depth = 0;
};

// A list or map whose end has not come yet.
struct UnfinishedNode {
    TreeNode tree;
    YAML::anchor_t anchor = YAML::NullAnchor;
    bool bracketed = false;
    Weight weight_before;
    std::size_t depth = 1;
    NodePointer key;  // Waits for its value.
    std::map<std::string, int> key_lines;
    std::vector<NodePointer> merged;
};

class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(std::string_view text, const std::string& file)
        : text_(text), file_(file), source_(text, file) {}

    NodePointer build() {
        source_.check_characters();
        std::istringstream stream{std::string(text_)};
        try {
            YAML::Parser parser(stream);
            while (parser.HandleNextDocument(*this)) continue;
        } catch (const YAML::Exception& error) {
            fail_syntax(offset_of(error.mark), error.msg);
        }
        return root_ ? root_ : std::make_shared<const TreeNode>();
    }

    void OnDocumentStart(const YAML::Mark& mark) override {
        if (!root_) return;
        const std::size_t offset = offset_of(mark);
        if (!source_.from(offset).starts_with("---")) fail_syntax(offset, "text after the end");
        throw InputError(source_.locate(offset), "a second YAML document starts here",
                         "Remove this `---`; a file holds one document.");
    }

    void OnDocumentEnd() override {}

    // Both the word `null` and a missing value come here, the latter marked with whatever follows.
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const std::size_t offset = source_.value_start(offset_of(mark));
        const std::string_view word = source_.null_word(offset);
        const TreeNode* key = open_.empty() ? nullptr : open_.back().key.get();
        TreeNode tree = start(TreeNode::Kind::nothing, offset);
        if (!word.empty() && fills_open_slot(tree)) {
            tree.kind = TreeNode::Kind::scalar;
            tree.text = word;
            tree.plain = true;
        } else if (key != nullptr) {
            tree.line = key->line;
            tree.column = key->column;
        } else if (!open_.empty() && !open_.back().bracketed) {
            const std::size_t dash = text_.substr(0, offset).rfind('-');
            if (dash != std::string_view::npos) tree = start(TreeNode::Kind::nothing, dash);
        }
        add_leaf(std::move(tree), anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        last_good_ = source_.value_start(offset_of(mark));
        source_.check_quote(last_good_);
        TreeNode tree = start(TreeNode::Kind::scalar, last_good_);
        tree.text = value;
        tree.plain = tag == "?";
        tree.folded = tree.plain && !source_.from(last_good_).starts_with(value);
        tree.cut = find_cut(tree, last_good_);
        if (tree.plain && !tree.folded) {
            const std::string_view rest = source_.from(last_good_).substr(value.size());
            if (const std::size_t next = rest.find_first_not_of(" \t");
                next < rest.size() && rest[next] == '#')
                tree.comment = rest.substr(0, rest.find('\n'));
        }
        add_leaf(std::move(tree), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const TreeNode place = start(TreeNode::Kind::nothing, offset_of(mark));
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) {
            fail(place, "this alias is inside the value that it refers to",
                 "Refer to a value that ends before the alias.");
        }
        count(place, found->second.weight, found->second.depth);
        add(found->second, YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(TreeNode::Kind::list, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(TreeNode::Kind::map, mark, anchor);
    }
    void OnMapEnd() override { close(); }

private:
    [[noreturn]] void fail(const TreeNode& place, std::string cause, std::string remedy) const {
        throw InputError({file_, place.line, place.column}, std::move(cause), std::move(remedy));
    }

    [[noreturn]] void fail_syntax(std::size_t offset, const std::string& message) {
        source_.explain_syntax(last_good_, offset);
        Location where = source_.locate(offset);
        if (!open_.empty() && open_.back().bracketed && open_.back().tree.line < where.line) {
            fail(open_.back().tree,
                 fmt::format("this bracket is not closed, or a comma is missing (line {}: {})",
                             where.line, message),
                 "Add the closing bracket or the comma.");
        }
        throw InputError(std::move(where), "this is not valid YAML: " + message,
                         "Check the indentation and the brackets here and just above. Text that "
                         "holds `: ` or starts with one of [ { * & % @ ` needs quotes.");
    }

    std::shared_ptr<const Cut> find_cut(const TreeNode& scalar, std::size_t offset) {
        if (open_.empty() || scalar.folded) return nullptr;
        const UnfinishedNode& parent = open_.back();
        const auto indent =
            static_cast<std::size_t>((parent.key ? parent.key->column : parent.tree.column) - 1);
        std::optional<std::size_t> at;
        if (scalar.plain) {
            at = find_cut_in_plain(text_, offset, offset + scalar.text.size(), indent);
        } else if (source_.from(offset).starts_with('|') || source_.from(offset).starts_with('>')) {
            at = find_cut_in_block(text_, offset, indent);
        }
        if (!at) return nullptr;
        const Location where = source_.locate(*at);
        const std::string_view lost = text_.substr(*at, text_.find('\n', *at) - *at);
        return std::make_shared<const Cut>(
            Cut{where, std::string(trim(lost)), where.line != scalar.line});
    }

    // Whether `word` is the awaited value, rather than a later key, which stands no further right.
    bool fills_open_slot(const TreeNode& word) const {
        if (open_.empty()) return true;
        const UnfinishedNode& parent = open_.back();
        if (parent.key) {
            return word.column > parent.key->column ||
                   (parent.bracketed && word.line > parent.key->line);
        }
        return parent.tree.kind == TreeNode::Kind::map || parent.bracketed ||
               word.column > parent.tree.column;
    }

    TreeNode start(TreeNode::Kind kind, std::size_t offset) {
        const Location where = source_.locate(offset);
        return {.kind = kind, .line = where.line, .column = where.column};
    }

    void count(const TreeNode& place, Weight weight, std::size_t depth) {
        total_.values += weight.values;
        total_.bytes += weight.bytes;
        if (open_.size() + depth > deepest_nesting) {
            fail(place, fmt::format("lists and maps are nested more than {} deep", deepest_nesting),
                 "Look for a bracket that is not closed.");
        }
        if (total_.values > most_values || total_.bytes > most_text.count) {
            fail(place,
                 fmt::format("with its aliases written out, the file holds more than {} values or "
                             "{} of text",
                             most_values, to_string(most_text)),
                 "Use fewer aliases, and keep large data in files of its own.");
        }
    }

    void open(TreeNode::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        const std::size_t offset = source_.value_start(offset_of(mark));
        const bool bracketed =
            source_.from(offset).starts_with(kind == TreeNode::Kind::map ? '{' : '[');
        UnfinishedNode next{start(kind, offset), anchor, bracketed, total_};
        count(next.tree, {.values = 1}, 1);
        open_.push_back(std::move(next));
    }

    void close() {
        UnfinishedNode done = std::move(open_.back());
        open_.pop_back();
        // A map's own keys win over merged ones, and an earlier merge over a later.
        for (const NodePointer& source : done.merged) {
            for (const Entry& entry : source->entries) {
                if (done.key_lines.emplace(entry.key->text, entry.key->line).second) {
                    done.tree.entries.push_back(entry);
                }
            }
        }
        const Weight weight{total_.values - done.weight_before.values,
                            total_.bytes - done.weight_before.bytes};
        add({std::make_shared<const TreeNode>(std::move(done.tree)), weight, done.depth},
            done.anchor);
    }

    void add_leaf(TreeNode tree, YAML::anchor_t anchor) {
        const Weight weight{1, tree.text.size()};
        count(tree, weight, 0);
        add({std::make_shared<const TreeNode>(std::move(tree)), weight}, anchor);
    }

    void add(const FinishedNode& finished, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) anchors_[anchor] = finished;
        if (open_.empty()) {
            root_ = finished.tree;
            return;
        }
        UnfinishedNode& parent = open_.back();
        parent.depth = std::max(parent.depth, finished.depth + 1);
        if (parent.tree.kind == TreeNode::Kind::list) {
            parent.tree.items.push_back(finished.tree);
        } else if (!parent.key) {
            add_key(parent, finished.tree);
        } else {
            add_value(parent, finished.tree);
        }
    }

    void add_key(UnfinishedNode& map, const NodePointer& key) const {
        if (key->kind != TreeNode::Kind::scalar) {
            fail(*key, "a key is missing here, or is not a word",
                 "Write `key: value`, or put the text in quotes.");
        }
        const auto [first, is_new] = map.key_lines.emplace(key->text, key->line);
        if (!is_new) {
            fail(*key,
                 fmt::format("duplicate key `{}`; it is already set on line {}",
                             shorten(printable_line(key->text), 60), first->second),
                 "Remove one of the two. If a new list item starts here, put `- ` before it.");
        }
        map.key = key;
    }

    void add_value(UnfinishedNode& map, const NodePointer& value) const {
        const NodePointer key = std::move(map.key);
        if (!key->plain || key->text != "<<") {
            map.tree.entries.push_back({key, value});
            return;
        }
        map.merged = value->kind == TreeNode::Kind::list ? value->items : std::vector{value};
        for (const NodePointer& source : map.merged) {
            if (source->kind != TreeNode::Kind::map) {
                fail(*key, "`<<` can merge only maps",
                     "Write `<<: *NAME`, where &NAME marks a map.");
            }
        }
    }

    std::string_view text_;
    std::string file_;
    SourceText source_;
    std::size_t last_good_ = 0;
    Weight total_;
    std::vector<UnfinishedNode> open_;
    std::map<YAML::anchor_t, FinishedNode> anchors_;
    NodePointer root_;
};

}  // namespace

NodePointer parse_tree(std::string_view text, const std::string& file) {
    return TreeBuilder(text, file).build();
}

}  // namespace grader::spec::yaml
