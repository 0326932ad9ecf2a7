// A Markdown statement as a flat list of headings, paragraphs, code blocks and tables.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::authoring {

/// Text of a statement, without its markup.
struct Passage {
    std::string text;
    int line = 0;              // Where it starts.
    std::string outside_code;  // The part of `text` that is not in backquotes.
};

struct StatementBlock {
    enum class Kind { heading, paragraph, code, table };

    Kind kind = Kind::paragraph;
    Passage content;                         // Of all but a table.
    unsigned level = 0;                      // Of a heading.
    std::vector<std::string> fence_words;    // After the opening fence of a code block.
    std::vector<std::vector<Passage>> rows;  // Of a table, with its header first.
};

std::vector<StatementBlock> read_statement_blocks(std::string_view markdown);

}  // namespace grader::authoring
