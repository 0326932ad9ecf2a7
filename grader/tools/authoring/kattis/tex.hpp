// The plain LaTeX of problem statements, to Markdown.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace grader::authoring::kattis {

struct ConvertedTex {
    std::string title;  // From \problemname.
    std::string markdown;
    std::set<std::string> unknown;  // Commands that were kept as they are.
};

/// Mathematics stays between its dollar signs.
ConvertedTex convert_tex(std::string_view tex, const std::map<std::string, std::string>& constants);

}  // namespace grader::authoring::kattis
