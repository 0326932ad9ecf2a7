#include "model/submission.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

std::string ending_of(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? "" : to_lower(name.substr(dot + 1));
}

}  // namespace

bool is_source_name(std::string_view name) {
    const std::string ending = ending_of(name);
    return ending == "cpp" || ending == "cc" || ending == "cxx" || ending == "c++";
}

bool is_header_name(std::string_view name) {
    const std::string ending = ending_of(name);
    return ending == "h" || ending == "hh" || ending == "hpp" || ending == "hxx" ||
           ending == "tpp" || ending == "ipp" || ending == "tcc" || ending == "inl";
}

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

std::string hash_of_sources(const std::vector<SourceFile>& files) {
    std::vector<std::string> parts;
    const bool has_choice = std::ranges::count_if(files, is_source_name, &SourceFile::name) > 1;
    for (const SourceFile& file : files) {
        parts.insert(parts.end(), {file.name, file.text});
        if (has_choice && file.is_named) parts.emplace_back();
    }
    return hash_of_parts(parts);
}

std::string hash_of_code(const Submission& submission, const std::vector<std::string>& linked) {
    std::vector<std::string> parts = {hash_of_sources(submission.files)};
    for (const SourceFile& file : submission.spare_files) {
        if (std::ranges::count(linked, file.name) > 0)
            parts.insert(parts.end(), {file.name, file.text});
    }
    return parts.size() == 1 ? parts[0] : hash_of_parts(parts);
}

}  // namespace grader
