#include "model/finding_at.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader {

Finding finding_at(FindingKind kind, const Location& where,
                   const std::vector<SourceFile>& sources) {
    const auto source = std::ranges::find(sources, where.file, &SourceFile::name);
    if (source == sources.end()) return {kind};
    const std::vector<std::string> lines = split_lines(source->text);
    if (where.line < 1 || where.line > std::ssize(lines)) return {kind};
    Finding finding{kind, where, lines[static_cast<std::size_t>(where.line - 1)]};
    if (where.column < 0 || where.column > std::ssize(finding.source_line) + 1)
        finding.where.column = 0;
    return finding;
}

}  // namespace grader
