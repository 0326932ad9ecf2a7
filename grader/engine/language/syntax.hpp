// The optional part of a language that reads its text without building it.
#pragma once

#include <set>

#include "model/result.hpp"

namespace grader {

namespace spec::yaml {
class Value;
}

enum class TokenKind { word, number, quoted, symbol, directive };

struct Token {
    TokenKind kind;
    std::string_view text;  // Into the source. A directive is its whole line.
    int line;
};

/// A small edit of a source, of a kind that people get wrong.
struct Mutant {
    std::string kind;
    std::string source;  // With the original's line numbers. It may not compile.
};

/// Any bytes give some answer.
class Syntax {
public:
    virtual ~Syntax() = default;

    /// Comments and white space are dropped.
    virtual std::vector<Token> tokens(std::string_view source) const = 0;
    virtual bool is_keyword(std::string_view word) const = 0;
    /// The files that it may include, as folded_file_name has them. It errs towards too many.
    virtual std::set<std::string> included_names(std::string_view source) const = 0;
    /// The functions and variables that other files can use.
    virtual std::set<std::string> defined_names(std::string_view source) const = 0;
    /// A file of a test framework, such as a course or a student has copied.
    virtual bool is_framework_file(std::string_view name) const = 0;
    /// Whether a generator that has this word draws numbers which we cannot draw again.
    virtual bool is_own_randomness(std::string_view word) const = 0;
    virtual std::vector<Mutant> mutants(std::string_view source) const = 0;
    /// Reads an exercise's `function`. Mistakes throw InputError.
    virtual Signature signature(const spec::yaml::Value& node) const = 0;
};

/// That of the file's language, which may have none. A file of no language can only be included
/// by another, and is read as the default language.
const Syntax* syntax_of(std::string_view name);
/// Syntax::included_names, or none.
std::set<std::string> names_included_by(const SourceFile& file);

/// A program can forge a report, or fail on purpose at a line that it picks by its input. So a
/// hidden case's line is shown only where there are few lines to pick from.
bool could_spell_input(const Finding& finding, const std::vector<SourceFile>& sources);

/// The lines in which a mutant differs, as hunks of a unified diff.
std::string diff_of(std::string_view original, const Mutant& mutant);

}  // namespace grader
