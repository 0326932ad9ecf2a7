#include "render/formats.hpp"

#include <algorithm>

#include "base/listed.hpp"

namespace grader::render {

// Not in an unnamed namespace, which is where the entries would then be looked for.
static const std::vector<ReportFormat>& all_formats() {
    // clang-format off
    static const std::vector<ReportFormat> formats = {
        GRADER_LISTED(ReportFormat, text_format),
        GRADER_LISTED(ReportFormat, json_format),
        GRADER_LISTED(ReportFormat, junit_format),
        GRADER_LISTED(ReportFormat, github_format),
        GRADER_LISTED(ReportFormat, gradescope_format),
        GRADER_LISTED(ReportFormat, classroom50_format),
    };
    // clang-format on
    return formats;
}

std::vector<std::string> format_names() {
    std::vector<std::string> names;
    for (const ReportFormat& format : all_formats()) names.push_back(format.name);
    return names;
}

const ReportFormat* find_format(std::string_view name) {
    const auto found = std::ranges::find(all_formats(), name, &ReportFormat::name);
    return found == all_formats().end() ? nullptr : &*found;
}

}  // namespace grader::render
