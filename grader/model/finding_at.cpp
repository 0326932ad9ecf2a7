#include "model/finding_at.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader {

Finding finding_at(FindingKind kind, const Location& where, const std::vector<SourceFile>& sources,
                   Message message, Message hint, Message detail) {
    Finding finding{kind, {}, {}, std::move(message), std::move(hint), std::move(detail)};
    const auto source = std::ranges::find(sources, where.file, &SourceFile::name);
    if (source == sources.end()) return finding;
    const std::vector<std::string> lines = split_lines(source->text);
    if (where.line < 1 || where.line > std::ssize(lines)) return finding;
    finding.where = where;
    finding.source_line = lines[static_cast<std::size_t>(where.line - 1)];
    if (where.column < 0 || where.column > std::ssize(finding.source_line) + 1)
        finding.where.column = 0;
    return finding;
}

}  // namespace grader
