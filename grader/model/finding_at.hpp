// Tying a finding to its source line.
#pragma once

#include "model/submission.hpp"

namespace grader {

/// Fills in the line's text. A line or a column that the sources do not have is dropped.
Finding finding_at(FindingKind kind, const Location& where, const std::vector<SourceFile>& sources,
                   Message message = {}, Message hint = {}, Message detail = {});

/// The most columns of a compiler's or a program's own words that a finding holds.
constexpr std::size_t widest_quotation = 300;

inline bool is_same_line(const Location& a, const Location& b) {
    return a.line == b.line && a.file == b.file;
}

}  // namespace grader
