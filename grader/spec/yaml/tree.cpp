#include "spec/yaml/tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "base/text.hpp"
#include "spec/yaml/events.hpp"
#include "spec/yaml/source.hpp"

namespace grader::spec::yaml {
namespace {

/// Where a value stands.
struct Slot {
    const TreeNode* owner = nullptr;    // Its key, or the list that it is an item of.
    const TreeNode* bracket = nullptr;  // The innermost list or map in brackets around it.
    std::size_t indent = 0;             // Of the innermost key or dash outside brackets.
    std::size_t depth = 0;

    Slot under(const TreeNode& next) const {
        return {&next, bracket,
                bracket != nullptr ? indent : static_cast<std::size_t>(next.column - 1), depth};
    }
};

class TreeReader {
public:
    TreeReader(const std::string& text, const std::string& file)
        : text_(text), source_(text, file) {}

    NodePointer read_document() {
        for (std::size_t at = 0; at < text_.size(); ++at) {
            if (static_cast<unsigned char>(text_[at]) >= ' ' || is_space(text_[at])) continue;
            fail(at, fmt::format("the file holds the control character {}", text_[at]),
                 "Save it as plain text. In double quotes, write such a character as \\xNN.");
        }
        for_each_event(text_, [&](Event event) { events_.push_back(std::move(event)); });
        if (events_.empty()) return std::make_shared<const TreeNode>();
        take({});
        NodePointer root = read({});
        if (next_ == events_.size()) return root;
        const std::size_t rest = take({}).offset;
        if (!source_.from(rest).starts_with("---")) fail_syntax(rest, "text after the end", {});
        fail(rest, "a second YAML document starts here",
             "Remove this `---`; a file holds one document.");
    }

private:
    using Kind = TreeNode::Kind;

    [[noreturn]] void fail(std::size_t offset, std::string cause, std::string remedy) {
        throw InputError(source_.locate(offset), std::move(cause), std::move(remedy));
    }

    [[noreturn]] void fail_syntax(std::size_t offset, const std::string& message,
                                  const Slot& slot) {
        source_.explain_syntax(last_good_, offset);
        const int line = source_.locate(offset).line;
        const std::string quote =
            "Text that holds `: ` or starts with one of [ { * & % @ ` needs quotes.";
        if (slot.bracket != nullptr && slot.bracket->line < line) {
            fail(slot.bracket->offset,
                 fmt::format("this bracket is not closed, or a comma is missing (line {}: {})",
                             line, message),
                 "Add the closing bracket or the comma. " + quote);
        }
        fail(offset, "this is not valid YAML: " + message,
             "Check the indentation and the brackets here and just above. " + quote);
    }

    const Event& take(const Slot& slot) {
        const Event& event = events_.at(next_++);
        if (event.kind == Event::Kind::error) fail_syntax(event.offset, event.text, slot);
        return event;
    }

    bool take_end() {
        const bool ends = events_.at(next_).kind == Event::Kind::end;
        if (ends) ++next_;
        return ends;
    }

    TreeNode node_at(std::size_t offset) {
        const Location where = source_.locate(offset);
        return {.line = where.line, .column = where.column, .offset = offset};
    }

    void count(std::size_t offset, std::size_t size, std::size_t depth) {
        if (depth > deepest_nesting) {
            fail(offset,
                 fmt::format("lists and maps are nested more than {} deep", deepest_nesting),
                 "Look for a bracket that is not closed.");
        }
        if ((size_ += size) > most_text.count) {
            fail(offset,
                 "with its aliases written out, the file is larger than " + to_string(most_text),
                 "Use fewer aliases, and keep large data in files of its own.");
        }
    }

    NodePointer read(const Slot& slot) {
        constexpr std::size_t size_of_value = 32;  // Besides its text.
        const Event& event = take(slot);
        if (event.kind == Event::Kind::alias) {
            if (!anchors_.contains(event.anchor)) {
                fail(event.offset, "this alias is inside the value that it refers to",
                     "Refer to a value that ends before the alias.");
            }
            const auto& [tree, size] = anchors_.at(event.anchor);
            count(event.offset, size, slot.depth + tree->height);
            return tree;
        }
        const std::size_t size_before = size_;
        TreeNode node = node_at(source_.value_start(event.offset));
        count(node.offset, size_of_value + event.text.size(), slot.depth);
        if (event.kind == Event::Kind::null) {
            read_null(node, slot);
        } else if (event.kind == Event::Kind::scalar) {
            read_scalar(node, event, slot);
        } else {
            read_children(node, event.kind == Event::Kind::map, slot);
        }
        auto tree = std::make_shared<const TreeNode>(std::move(node));
        if (event.anchor != 0) anchors_[event.anchor] = {tree, size_ - size_before};
        return tree;
    }

    // Both the word `null` and a missing value come here, the latter marked with whatever follows.
    // That may be a later key, which stands no further right than the owner.
    void read_null(TreeNode& node, const Slot& slot) {
        const TreeNode* owner = slot.owner;
        const bool fills_slot = owner == nullptr || node.column > owner->column ||
                                (slot.bracket != nullptr && node.line > owner->line);
        for (const char* word : {"null", "Null", "NULL", "~"}) {
            if (!fills_slot || !source_.from(node.offset).starts_with(word)) continue;
            node.kind = Kind::scalar;
            node.plain = true;
            node.text = word;
            return;
        }
        if (owner != nullptr && owner->kind == Kind::scalar) {
            node = {.line = owner->line, .column = owner->column, .offset = owner->offset};
        } else if (owner != nullptr && slot.bracket == nullptr) {
            node = node_at(text_.rfind('-', node.offset - 1));
        }
    }

    void read_scalar(TreeNode& node, const Event& event, const Slot& slot) {
        const std::string_view typed = source_.from(last_good_ = node.offset);
        node.kind = Kind::scalar;
        node.text = event.text;
        node.plain = event.plain;
        node.folded = node.plain && !typed.starts_with(node.text);
        if (typed.starts_with('"') || typed.starts_with('\'')) {
            source_.check_quote(node.offset, slot.indent);
        } else if (slot.owner != nullptr && !node.folded) {
            find_cut(node, slot);
        }
    }

    // A `#` is surely no part of the value if a space follows it, and it has two spaces before it
    // or parts numbers from words.
    void find_cut(TreeNode& node, const Slot& slot) {
        const std::size_t end = node.offset + node.text.size();
        const std::size_t hash = text_.find_first_not_of(" \t", end);
        std::optional<std::size_t> cut;
        if (node.plain && source_.from(hash).starts_with('#')) {
            node.comment = source_.rest_of_line(end);
            const auto is_letter = [](char c) { return !is_ascii(c) || std::isalpha(c) != 0; };
            const bool is_set_apart =
                !node.comment.starts_with(" #") || (std::ranges::none_of(node.text, is_letter) &&
                                                    std::ranges::any_of(node.comment, is_letter) &&
                                                    std::ranges::any_of(node.text, is_digit));
            if (!is_set_apart || text_[hash + 1] != ' ') cut = hash;
        }
        if (!cut && slot.bracket == nullptr) {
            const auto kept = node.plain ? 0 : std::ranges::count(node.text, '#');
            cut =
                source_.lost_line(slot.owner->kind == Kind::list ? node.offset : slot.owner->offset,
                                  slot.indent, static_cast<std::size_t>(kept));
        }
        if (!cut) return;
        node.cut = std::make_shared<const Cut>(
            Cut{source_.locate(*cut), std::string(trim(source_.rest_of_line(*cut)))});
    }

    void read_children(TreeNode& node, bool is_map, const Slot& outer) {
        node.kind = is_map ? Kind::map : Kind::list;
        node.height = 1;
        const bool bracketed = source_.from(node.offset).starts_with(is_map ? '{' : '[');
        const Slot inside{nullptr, bracketed ? &node : outer.bracket, outer.indent,
                          outer.depth + 1};
        count(node.offset, 0, inside.depth);
        std::map<std::string, int> key_lines;
        std::vector<NodePointer> merged;
        while (!take_end()) {
            const NodePointer key = is_map ? read_key(inside, key_lines) : nullptr;
            const NodePointer value = read(inside.under(is_map ? *key : node));
            node.height = std::max(node.height, value->height + 1);
            if (!is_map) {
                node.items.push_back(value);
            } else if (key->plain && key->text == "<<") {
                merged = value->kind == Kind::list ? value->items : std::vector{value};
                if (std::ranges::any_of(merged,
                                        [](const auto& map) { return map->kind != Kind::map; }))
                    fail(key->offset, "`<<` can merge only maps",
                         "Write `<<: *NAME`, where &NAME marks a map.");
            } else {
                node.entries.emplace_back(key, value);
            }
        }
        // A map's own keys win over merged ones, and an earlier merge over a later.
        for (const NodePointer& map : merged) {
            for (const auto& entry : map->entries) {
                if (key_lines.emplace(entry.first->text, 0).second) node.entries.push_back(entry);
            }
        }
    }

    NodePointer read_key(const Slot& slot, std::map<std::string, int>& key_lines) {
        NodePointer key = read(slot);
        if (key->kind != Kind::scalar) {
            fail(key->offset, "a key is missing here, or is not a word",
                 "Write `key: value`, or put the text in quotes.");
        }
        if (const auto [first, is_new] = key_lines.emplace(key->text, key->line); !is_new) {
            fail(key->offset,
                 fmt::format("duplicate key `{}`; it is already set on line {}",
                             shorten(printable_line(key->text), 60), first->second),
                 "Remove one of the two. If a new list item starts here, put `- ` before it.");
        }
        return key;
    }

    const std::string& text_;
    SourceText source_;
    std::vector<Event> events_;
    std::size_t next_ = 0;
    std::size_t last_good_ = 0;  // Where the last scalar starts.
    std::size_t size_ = 0;       // Of all so far, with its aliases written out.
    std::map<std::size_t, std::pair<NodePointer, std::size_t>> anchors_;  // With their sizes.
};

}  // namespace

NodePointer parse_tree(const std::string& text, const std::string& file) {
    return TreeReader(text, file).read_document();
}

}  // namespace grader::spec::yaml
