// What one student handed in for one exercise.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/encoding.hpp"
#include "model/message.hpp"
#include "model/result.hpp"

namespace grader {

/// Why files cannot go to the compiler.
struct FileProblem {
    /// Absent when it is the student's doing, such as an empty file: that is CE and 0.
    std::optional<Reason> reason;
    Message message;
};

/// How files came to stand for an exercise.
enum class Match {
    direct,          // By their names, or because there is only one exercise.
    by_elimination,  // Nothing has its name, but every other exercise has its files.
    contested,       // Nothing has its name, nor that of another exercise.
};

struct Submission {
    std::string student;
    std::string name;  // For display.
    /// The sources that may be part of its program, and what they may include, in name order.
    /// The build chooses among them.
    std::vector<SourceFile> files;
    std::optional<FileProblem> problem;
    std::vector<SourceFile> spare_files;  // The rest. A source counts only if the linker needs it.
    std::vector<FileProblem> unusable_files;  // Why some that would be in `files` are not.
    Match match = Match::direct;
    std::string asked_name;            // Printable.
    std::vector<std::string> missing;  // The files of `submit` that were not handed in.
    /// Sentences on choices among its files, for someone to look at if it loses points.
    std::vector<Message> doubts;
};

/// A file's name without its folders and in lower case, which is how two copies are known.
std::string folded_file_name(std::string_view name);

/// "a.h was not handed in."
Message not_handed_in(const std::vector<std::string>& names);

/// For work that lost points: how the file was read, and what settles it. Empty if that is sure.
Message encoding_doubt_about(const MessageValue& file, const DecodedText& decoded);

/// "sum: ...", in a list that is about several exercises.
Message about_exercise(const std::string& id, const Message& remark);

std::vector<std::string> names_of(const std::vector<SourceFile>& files);

}  // namespace grader
