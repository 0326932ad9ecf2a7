// A program as it is compared: a list of symbols in which only what is hard to disguise is left.
#pragma once

#include <cstdint>

#include "languages/cpp/similarity/dead_code.hpp"
#include "tools/similarity/reading.hpp"

namespace grader::cpp::reading {

using similarity::DeadCode;
using similarity::Hash;
using similarity::Symbol;

/// What students were given.
class GivenCode {
public:
    explicit GivenCode(std::vector<SourceFile> files);
    GivenCode(const GivenCode&) = delete;
    GivenCode& operator=(const GivenCode&) = delete;

    const std::vector<SourceFile>& files() const { return files_; }
    const Names& names() const { return names_; }
    bool has_line(std::string_view line) const;

private:
    std::vector<SourceFile> files_;
    Names names_;
    std::set<Hash> lines_;
};

std::vector<Symbol> symbols_of(const std::vector<SourceFile>& files, const GivenCode& given,
                               DeadCode dead_code = DeadCode::removed);

}  // namespace grader::cpp::reading
