// The optional part of a language that `similar` needs. It turns a program into a list of symbols
// in which only what is hard to disguise is left.
#pragma once

#include <cstdint>
#include <functional>

#include "model/exercise.hpp"

namespace grader::similarity {

using Hash = std::uint64_t;

/// FNV-1a, which is the same on every machine, as std::hash is not.
inline Hash hash_text(std::string_view text) {
    Hash hash = 0xcbf29ce484222325;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    return hash;
}

inline Hash combine(Hash a, Hash b) {
    const Hash mixed = (a ^ b) * 0x9e3779b97f4a7c15;
    return (mixed ^ (mixed >> 29U)) + a * 3;
}

/// A statement ends with `;`, and a block stands between `{` and `}`, whatever the language writes.
struct Symbol {
    Hash code = 0;  // The same for all of the student's own names.
    Hash name = 0;  // 0 unless it is one.
    Hash role = 0;  // Of a name: how it was declared.
    int file = 0;
    int line = 0;
    bool is_given = false;     // Its line is in the starter or a provided file.
    bool starts_unit = false;  // A function or a global, whose order says nothing.
};

enum class DeadCode { removed, kept };

/// Safe to use from many threads.
using SymbolReader = std::function<std::vector<Symbol>(const std::vector<SourceFile>&, DeadCode)>;

struct SeparateProgram {
    std::string label;  // The file that it starts in; empty for the only or the main one.
    std::vector<SourceFile> files;
};

/// Nothing is compiled, and any text gives some answer.
class Reading {
public:
    virtual ~Reading() = default;

    /// For one exercise, whose students were given these files.
    virtual SymbolReader reader(const std::vector<SourceFile>& given) const = 0;
    /// The programs that lie in one student's folder, their own tests among them. With
    /// `prefers_named`, a source with the name that was asked for leaves out the others.
    virtual std::vector<SeparateProgram> programs_in(const std::vector<SourceFile>& files,
                                                     const Exercise& exercise,
                                                     bool prefers_named) const = 0;
    /// The `spares` that a build of `files` may take in.
    virtual std::vector<SourceFile> helpers(const std::vector<SourceFile>& spares,
                                            const std::vector<SourceFile>& files) const = 0;
    /// Without the places where people sign, and with each line where it was. `given` is the text
    /// that everyone had.
    virtual std::string without_names(std::string_view source, std::string_view given) const = 0;
};

}  // namespace grader::similarity
