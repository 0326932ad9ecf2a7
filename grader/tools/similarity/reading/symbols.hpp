// A program as it is compared: a list of symbols in which only what is hard to disguise is left.
#pragma once

#include <cstdint>

#include "tools/similarity/reading/dead_code.hpp"

namespace grader::similarity {

using Hash = std::uint64_t;

/// The same on every machine, which std::hash is not.
Hash hash_text(std::string_view text);
Hash combine(Hash a, Hash b);

struct Symbol {
    Hash code = 0;  // The same for all of the student's own names.
    Hash name = 0;  // 0 unless it is one.
    Hash role = 0;  // Of a name: how it was declared.
    int file = 0;
    int line = 0;
    bool is_given = false;     // Its line is in the starter or a provided file.
    bool starts_unit = false;  // A function or a global, whose order says nothing.
};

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

enum class DeadCode { removed, kept };

std::vector<Symbol> symbols_of(const std::vector<SourceFile>& files, const GivenCode& given,
                               DeadCode dead_code = DeadCode::removed);

}  // namespace grader::similarity
