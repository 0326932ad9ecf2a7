#include "model/submission.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader {

std::string folded_file_name(std::string_view name) {
    return to_lower(name.substr(name.find_last_of("/\\") + 1));
}

Message not_handed_in(const std::vector<std::string>& names) {
    return Message("files.not_handed_in", {{"files", names}, {"count", names.size()}});
}

Message encoding_doubt_about(const MessageValue& file, const DecodedText& decoded) {
    if (decoded.is_sure()) return {};
    if (decoded.is_guess && decoded.encoding == "UTF-8")
        return Message("attention.encoding_unknown", {{"file", file}});
    return Message(decoded.is_guess ? "attention.encoding_guessed" : "attention.encoding_unfit",
                   {{"file", file}, {"encoding", decoded.encoding}});
}

Message about_exercise(const std::string& id, const Message& remark) {
    return Message("note.on_exercise", {{"exercise", id}, {"text", remark}});
}

std::vector<std::string> names_of(const std::vector<SourceFile>& files) {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const SourceFile& file : files) names.push_back(file.name);
    return names;
}

}  // namespace grader
