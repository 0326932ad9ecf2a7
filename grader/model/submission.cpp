#include "model/submission.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader {

std::string folded_file_name(std::string_view name) {
    return to_lower(name.substr(name.find_last_of("/\\") + 1));
}

std::string not_handed_in(const std::vector<std::string>& names) {
    return listed(names) + (names.size() == 1 ? " was" : " were") + " not handed in.";
}

std::vector<std::string> names_of(const std::vector<SourceFile>& files) {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const SourceFile& file : files) names.push_back(file.name);
    return names;
}

}  // namespace grader
