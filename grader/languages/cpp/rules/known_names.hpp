// Whether a rule is about something that exists, since a misspelt one would forbid nothing.
#pragma once

#include "engine/language/build.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

struct UnknownRule {
    std::size_t index;    // Among the headers, and then the names.
    std::string nearest;  // What may have been meant; may be empty.
};

/// The first header or name that neither the compiler nor the request's provided files have.
std::optional<UnknownRule> first_unknown(Toolchain& toolchain, const BuildRequest& request,
                                         const std::vector<std::string>& headers,
                                         const std::vector<std::string>& names);

}  // namespace grader::cpp
