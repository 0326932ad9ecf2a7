#include "base/errors.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/text.hpp"

namespace grader {
namespace {

std::string describe_all(const std::vector<Diagnostic>& diagnostics) {
    std::vector<std::string> parts;
    parts.reserve(diagnostics.size());
    for (const Diagnostic& diagnostic : diagnostics) parts.push_back(to_string(diagnostic));
    return join(parts, "\n");
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic, const std::string& severity) {
    const Location& where = diagnostic.where;
    std::string text = where.file.empty() ? "grader" : printable_line(where.file);
    if (where.line > 0) text += fmt::format(":{}:{}", where.line, std::max(where.column, 1));
    text += ": " + severity + ": " + printable(diagnostic.cause);
    if (!diagnostic.remedy.empty()) text += "\n  " + printable(diagnostic.remedy);
    return text;
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(describe_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(Location where, std::string cause, std::string remedy)
    : InputError(std::vector<Diagnostic>{{std::move(where), std::move(cause), std::move(remedy)}}) {
}

void throw_errno(const std::string& action) {
    const int code = errno;
    const bool full = code == ENOSPC || code == EDQUOT || code == EFBIG;
    throw Fault(full ? FaultKind::disk_full : FaultKind::system,
                fmt::format("cannot {}: {}", action, std::generic_category().message(code)));
}

}  // namespace grader
