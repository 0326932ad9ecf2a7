#include "course/intake/collect/directives.hpp"

#include "base/text.hpp"
#include "course/intake/names.hpp"

namespace grader::intake {

std::string directives_of(std::string_view text) {
    std::string directives;
    for (const std::string& line : split_lines(replace_all(text, "\\\n", ""))) {
        if (contains(line, "#")) directives += to_lower(line) + "\n";
    }
    return directives;
}

bool names_file(std::string_view directives, std::string_view file) {
    const std::string name = to_lower(base_of(file));
    for (std::size_t at = 0; (at = directives.find(name, at + 1)) != std::string_view::npos;) {
        if (contains("\"</\\( ", directives.substr(at - 1, 1)) &&
            contains("\">)", directives.substr(at + name.size(), 1)))
            return true;
    }
    return false;
}

}  // namespace grader::intake
