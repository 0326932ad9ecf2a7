// One file of code.
#pragma once

#include <string>

#include "model/message.hpp"

namespace grader {

struct SourceFile {
    std::string name;  // Relative, with `/` and no `..`; as the student knows it.
    std::string text;  // UTF-8 with LF line ends.
    /// Its name, or its folder's, is the one that the exercise asks for.
    bool is_named = false;
    Message encoding_doubt;  // If it may have been read wrongly.
    std::string bytes;       // As a student handed it in, if that is not `text`.
};

}  // namespace grader
