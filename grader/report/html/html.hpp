// Filling in the mustache templates of grader/report/assets.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace grader::report {

/// What a template is given. Null and "" skip a section, as false and [] do; 0 does not.
using TemplateFields = nlohmann::json;

/// Renders assets/<name>.html, on any thread. Every {{value}} is made printable and escaped, so
/// {{{value}}} is only for what this function returned.
std::string fill_template(const std::string& name, const TemplateFields& fields);

enum class Script { none, table };

/// A whole document around `body`. Its policy allows no request, and no script but the one named.
std::string html_document(const std::string& title, std::string body, Script script);

/// A file name as one segment of a relative address.
std::string url_segment(std::string_view name);

}  // namespace grader::report
