// Static pages that use no network.
#pragma once

#include "grades/term.hpp"
#include "report/feedback.hpp"
#include "similarity/leads.hpp"

namespace grader::report {

/// For the instructor. It links to feedback/<file_name_for(student)>.html.
std::string render_index(const ClassSummary& summary);

std::string render_feedback(const Feedback& feedback);

/// One exercise's tests and findings, as a part of a page. `number` keeps its anchors apart.
std::string render_results(const ShownWork& work, std::size_t number);

/// For the instructor. `folder` is where it will lie, for its links.
std::string render_term(const grades::Term& term, const std::filesystem::path& folder);

/// For the instructor.
std::string render_similarity(const similarity::SimilarityReport& found);

}  // namespace grader::report
