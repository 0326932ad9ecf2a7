#include "model/marks.hpp"

#include <algorithm>

namespace grader {

Points Marks::manual_score() const {
    Points sum;
    for (const ManualMark& mark : manual) sum += mark.score.value_or(Points{});
    return sum;
}

bool Marks::has_blank() const {
    return std::ranges::any_of(manual, [](const ManualMark& mark) { return !mark.score; });
}

bool Marks::has_cells() const {
    return adjust || !comment.empty() || std::ranges::any_of(manual, [](const ManualMark& mark) {
               return mark.score.has_value();
           });
}

Points max_score(const std::vector<ManualPart>& parts) {
    Points sum;
    for (const ManualPart& part : parts) sum += part.max_score;
    return sum;
}

Marks blank_marks(const std::vector<ManualPart>& parts) {
    Marks marks;
    for (const ManualPart& part : parts) marks.manual.push_back({part});
    return marks;
}

std::string with_sign(Points points) {
    return (points > Points{} ? "+" : "") + to_string(points);
}

}  // namespace grader
