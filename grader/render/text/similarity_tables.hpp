// Leads on copied work, for a spreadsheet and for the terminal.
#pragma once

#include "tools/similarity/leads.hpp"

namespace grader::render {

/// The likeliest pair first, whatever its exercise.
std::string similarity_csv(const similarity::SimilarityReport& found);
/// Of what hide_names returned.
std::string key_csv(const std::vector<similarity::Program>& owners);
std::string similarity_text(const similarity::SimilarityReport& found);

/// The key, after its folder if it is from an earlier term.
std::string key_of(const similarity::Program& program);
/// "4021 (Jane Doe)", or the key alone.
std::string label_of(const similarity::Program& program);
/// From 0 to 100, with one decimal.
std::string shown_score(double score);

}  // namespace grader::render
