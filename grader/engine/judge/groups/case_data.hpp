// A case's input and answer: read, generated, or worked out by the reference.
#pragma once

#include "base/encoding.hpp"
#include "engine/judge/author_tools.hpp"

namespace grader::judge {

struct ExpectedFile {
    std::string name;
    store::Blob content;
    bool is_text = true;  // Otherwise every byte counts.
};

struct PreparedCase {
    store::Blob input;
    store::Blob expected;
    Message encoding_doubt;  // If one of its files may have been read wrongly.
    CommandLine command;
    NamedFiles files;  // Those of `command`, read.
    std::vector<ExpectedFile> expected_files;
    CheckerTerms terms;
    /// Another reading of the answer, which is right too: its file byte for byte where white space
    /// counts, or its line with what YAML took for a comment.
    std::optional<store::Blob> as_saved;

    bool has_command() const {
        return !command.arguments.empty() || !files.empty() || !command.judges_output ||
               !expected_files.empty() || command.exit_code != 0;
    }
    /// Of all but standard input and its answer.
    Digest hash_of_command() const;
};

/// As they are: nothing is cleaned.
NamedFiles read_files(const std::vector<DataFile>& files);

/// Whether it has no byte that text never holds.
bool is_text(const store::Blob& content);

/// Gives the reference's standard output for a case that has all but that.
using AnswerSource = std::function<store::Blob(const PreparedCase&)>;

/// The author's mistakes throw InputError.
PreparedCase prepare_case(const AuthorTools& tools, const Group& group, const Case& item,
                          const AnswerSource& answer);

/// Read, cleaned or generated, but not validated.
store::Blob input_of(const AuthorTools& tools, const Case& item);

/// A sentence if this file of the author's may have been read wrongly, and otherwise empty.
Message encoding_doubt_of(const fs::path& file, const DecodedText& decoded);

}  // namespace grader::judge
