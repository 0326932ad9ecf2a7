// The languages. Each has a folder in languages/, which nothing else names.
#include "base/listed.hpp"
#include "engine/language/language.hpp"

namespace grader {

const Languages& all_languages() {
    // clang-format off
    static const Languages languages = {
        GRADER_LISTED(const Language*, cpp_language),
        GRADER_LISTED(const Language*, python_language),
    };
    // clang-format on
    return languages;
}

}  // namespace grader
