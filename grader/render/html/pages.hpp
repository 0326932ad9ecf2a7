// Static pages that use no network.
#pragma once

#include "course/totals/term.hpp"
#include "render/feedback.hpp"
#include "tools/similarity/leads.hpp"

namespace grader::render {

/// For the instructor. It links to feedback/<file_name_for(student)>.html.
std::string render_index(const ClassSummary& summary);

std::string render_feedback(const Feedback& feedback);

/// One exercise's tests and findings, as a part of a page. `number` keeps its anchors apart.
std::string render_results(const ShownWork& work, std::size_t number);

/// For the instructor. `folder` is where it will lie, for its links.
std::string render_term(const totals::Term& term, const std::filesystem::path& folder);

/// For the instructor.
std::string render_similarity(const similarity::SimilarityReport& found);

}  // namespace grader::render
