#include "tools/authoring/verify/statement_blocks.hpp"

#include <md4c.h>

#include <algorithm>
#include <functional>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace grader::authoring {
namespace {

class BlockCollector {
public:
    explicit BlockCollector(std::string_view markdown) : markdown_(markdown) {}

    void enter_block(MD_BLOCKTYPE type, const void* detail) {
        using Kind = StatementBlock::Kind;
        open_ = nullptr;
        if (type == MD_BLOCK_H) {
            begin(Kind::heading).level = static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level;
        } else if (type == MD_BLOCK_CODE) {
            const MD_ATTRIBUTE& info = static_cast<const MD_BLOCK_CODE_DETAIL*>(detail)->info;
            begin(Kind::code).fence_words = split_words(to_lower({info.text, info.size}));
        } else if (type == MD_BLOCK_TABLE) {
            begin(Kind::table);
        } else if (type == MD_BLOCK_TR) {
            blocks_.back().rows.emplace_back();
        } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
            open_ = &blocks_.back().rows.back().emplace_back();
        }
    }

    void leave_block() { open_ = nullptr; }

    void add_text(MD_TEXTTYPE type, std::string_view text) {
        const bool breaks_line = text == "<br>" || text == "<br/>" || text == "<br />";
        if (type == MD_TEXT_HTML && open_ == nullptr) return;
        if (open_ == nullptr) begin(StatementBlock::Kind::paragraph);
        // md4c points into the source, except for line ends and indentation.
        if (std::less_equal()(markdown_.data(), text.data()) &&
            std::less()(text.data(), markdown_.data() + markdown_.size())) {
            const auto offset = static_cast<std::size_t>(text.data() - markdown_.data());
            if (open_->line == 0) open_->line = line_at(offset);
            if (blocks_.back().kind == StatementBlock::Kind::code) restore_tabs(offset);
        }
        if (type == MD_TEXT_HTML && breaks_line) text = "\n";
        open_->text += text;
        if (type != MD_TEXT_CODE) open_->outside_code += text;
    }

    std::vector<StatementBlock> take() { return std::move(blocks_); }

private:
    StatementBlock& begin(StatementBlock::Kind kind) {
        blocks_.push_back({.kind = kind});
        open_ = &blocks_.back().content;
        return blocks_.back();
    }

    // Offsets come in ascending order.
    int line_at(std::size_t offset) {
        for (; counted_ < offset; ++counted_) line_ += markdown_[counted_] == '\n' ? 1 : 0;
        return line_;
    }

    // md4c turns the tabs that start a line of code into spaces, which would change the data.
    void restore_tabs(std::size_t offset) {
        const std::size_t start = markdown_.substr(0, offset).rfind('\n') + 1;
        const std::string_view typed = markdown_.substr(start, offset - start);
        constexpr std::size_t tab_stop = 4;
        std::size_t width = 0;
        for (const char c : typed) width += c == '\t' ? tab_stop - width % tab_stop : 1;
        const std::size_t given = open_->text.rfind('\n') + 1;
        if (open_->text.size() - given == width) open_->text.replace(given, width, typed);
    }

    std::string_view markdown_;
    std::vector<StatementBlock> blocks_;
    Passage* open_ = nullptr;  // Takes the next text.
    std::size_t counted_ = 0;
    int line_ = 1;
};

// md4c is C, which no exception may cross.
int with_collector(void* collector, auto method, auto... arguments) noexcept try {
    (static_cast<BlockCollector*>(collector)->*method)(arguments...);
    return 0;
} catch (const std::exception&) {
    return -1;
}

}  // namespace

std::vector<StatementBlock> read_statement_blocks(std::string_view markdown) {
    MD_PARSER parser{.flags = MD_FLAG_TABLES};
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
        return with_collector(self, &BlockCollector::enter_block, type, detail);
    };
    parser.leave_block = [](MD_BLOCKTYPE, void*, void* self) {
        return with_collector(self, &BlockCollector::leave_block);
    };
    parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
    parser.text = [](MD_TEXTTYPE type, const char* text, MD_SIZE size, void* self) {
        return with_collector(self, &BlockCollector::add_text, type, std::string_view(text, size));
    };
    BlockCollector collector(markdown);
    if (md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &collector) != 0)
        throw Fault(FaultKind::system, "cannot read the Markdown text");
    return collector.take();
}

}  // namespace grader::authoring
