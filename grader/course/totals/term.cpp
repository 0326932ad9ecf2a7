#include "course/totals/term.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace grader::totals {
namespace {

void assess_row(TermRow& row, const Term& term) {
    GRADER_ASSERT(row.cells.size() == term.assignments.size());
    const auto is_low = [&](const Fraction& fraction) {
        return fraction.max_score > Points{} &&
               Fraction{term.threshold, whole_percent}.is_above(fraction);
    };
    std::vector<Fraction> settled;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        const TermCell& cell = row.cells[i];
        if (!cell.score && !cell.is_missing()) continue;
        settled.push_back({cell.score.value_or(Points{}), term.assignments[i].max_score});
        row.total = {row.total.score + settled.back().score,
                     row.total.max_score + settled.back().max_score};
    }
    std::vector<std::string> reasons;
    if (row.cells.back().is_missing())
        reasons.push_back("handed in nothing for " + term.assignments.back().title);
    if (is_low(row.total)) {
        reasons.push_back(fmt::format("is under {}% overall", to_string(term.threshold)));
    } else if (settled.size() >= 2 && std::all_of(settled.end() - 2, settled.end(), is_low)) {
        reasons.push_back(fmt::format("is under {}% in the last two", to_string(term.threshold)));
    }
    row.concern = join(reasons, ", and ");
}

}  // namespace

std::optional<Points> percent_of(const Fraction& fraction) {
    if (fraction.max_score == Points{}) return std::nullopt;
    return fraction.of(whole_percent);
}

void assess_term(Term& term) {
    for (TermRow& row : term.rows) assess_row(row, term);
}

}  // namespace grader::totals
