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

std::vector<std::string> names_of(const std::vector<SourceFile>& files) {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const SourceFile& file : files) names.push_back(file.name);
    return names;
}

}  // namespace grader
