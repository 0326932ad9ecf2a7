// A case's input and answer: read, generated, or worked out by the reference.
#pragma once

#include "base/encoding.hpp"
#include "judge/author_tools.hpp"

namespace grader::judge {

struct PreparedCase {
    store::Blob input;
    store::Blob expected;
    std::string encoding_doubt;  // A sentence, if one of its files may have been read wrongly.
};

/// The author's mistakes throw InputError.
PreparedCase prepare_case(const AuthorTools& tools, const Group& group, const Case& item);

/// Read, cleaned or generated, but not validated.
store::Blob input_of(const AuthorTools& tools, const Case& item);

/// A sentence if this file of the author's may have been read wrongly, and otherwise empty.
std::string encoding_doubt_of(const fs::path& file, const DecodedText& decoded);

}  // namespace grader::judge
