// Reading one source file as text that a compiler can take.
#pragma once

#include "base/encoding.hpp"
#include "course/intake/file_node.hpp"
#include "model/message.hpp"
#include "model/submission.hpp"

namespace grader::intake {

struct SourceReading {
    SourceFile source;
    Message flaw;  // Why it cannot be used; often empty.
};

/// `name` is what the submission calls the file. Throws as read_node() does.
SourceReading read_source(const FileNode& file, const std::string& name);

/// For --verbose: a sentence on which encoding `file` was read in, and why.
std::string describe_encoding_choice(const std::string& file, const DecodedText& decoded,
                                     const std::string& encoding);

}  // namespace grader::intake
