// One unit after the preprocessor, with the place that each token came from.
#pragma once

#include <memory>

#include "languages/cpp/build/staging.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {

struct PlacedToken : Token {
    /// Null for a library's, and one blank file for all tests. `line` is the line in this file.
    const SourceFile* file = nullptr;

    bool is_students() const { return file != nullptr && origin_of(file->name) == Origin::student; }
};

struct Preprocessed {
    std::shared_ptr<const std::string> text;  // What the tokens point into.
    /// The only directives among them are #include and #pragma.
    std::vector<PlacedToken> tokens;
    bool is_real = true;  // Otherwise the preprocessor failed, and these are a file's own tokens.
};

/// `text` is what `-E -dI` wrote. The files must outlive the result.
Preprocessed read_preprocessed(std::string text, const Staging& files);

/// For a file that the preprocessor rejects.
Preprocessed as_written(const SourceFile& file);

}  // namespace grader::cpp
