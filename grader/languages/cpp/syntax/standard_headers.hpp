// Which standard headers are worth precompiling together.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace grader::cpp {

/// Standard headers may be included in any order, so a set describes them.
using HeaderSet = std::set<std::string>;

std::string include_lines(const HeaderSet& headers);

/// Only the common ones are known.
bool is_standard_header(const std::string& name);

/// The standard headers that a source includes before anything else: a #define, a #pragma, another
/// header or a declaration ends the list. Only these may be precompiled for it, since any other
/// header would change which programs compile.
HeaderSet leading_includes(std::string_view source);

struct Opening {
    HeaderSet headers;         // As leading_includes finds them.
    std::string next_include;  // The name in the #include that ends them, if one does.
    std::string_view rest;     // What follows that #include.
};
/// In a header, a guard may come first.
Opening opening_of(std::string_view source, bool is_header);
/// Without the headers that another of them holds.
HeaderSet reduced(const HeaderSet& headers);

/// The one among `offers` that saves most for a file that includes `wanted`; null if none fits.
const HeaderSet* best_offer(const std::vector<HeaderSet>& offers, const HeaderSet& wanted);

/// Whether precompiling `wanted` saves enough, over what is on offer, for one file to notice.
bool is_worth_adding(const std::vector<HeaderSet>& offers, const HeaderSet& wanted);

/// The further sets that pay for themselves over these files, dearest first.
std::vector<HeaderSet> plan_headers(std::vector<HeaderSet> offers,
                                    const std::vector<HeaderSet>& files);

}  // namespace grader::cpp
