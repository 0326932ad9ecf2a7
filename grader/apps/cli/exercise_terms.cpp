#include "apps/cli/exercise_terms.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "render/messages/catalogue.hpp"
#include "spec/solutions.hpp"

namespace grader::cli {

// Without those that another of them needs anyway.
static std::vector<std::string> nearest_needs(const Group& group,
                                              const std::vector<Group>& groups) {
    std::vector<std::string> needs = group.needs;
    for (const Group& other : groups) {
        if (std::ranges::count(group.needs, other.name) == 0) continue;
        for (const std::string& implied : other.needs) std::erase(needs, implied);
    }
    return needs;
}

Message limits_of(const Exercise& exercise) {
    auto limits = Message("terms.limits", {{"time", to_string(exercise.limits.time)},
                                           {"memory", to_string(exercise.limits.memory)}});
    for (const Language* language : exercise.languages) {
        const Limits own = spec::in_language(exercise, *language).limits;
        if (own == exercise.limits) continue;
        limits += Message("terms.language_limits", {{"language", language->title},
                                                    {"time", to_string(own.time)},
                                                    {"memory", to_string(own.memory)}});
    }
    if (exercise.languages != Languages{&default_language()})
        limits += Message("terms.languages", {{"languages", titles_of(exercise.languages)}});
    if (!exercise.submit.empty())
        limits += Message("terms.files", {{"files", spec::asked_files(exercise)}});
    if (exercise.suite.scope == Scope::public_only) limits += Message("terms.public_only");
    return limits;
}

std::vector<render::Row> rows_of_groups(const std::vector<Group>& groups) {
    using render::say;
    std::vector<render::Row> rows = {
        {say("terms.group"), say("terms.points"), say("terms.cases"), ""}};
    for (const Group& group : groups) {
        std::vector<std::string> notes;
        if (group.style != CaseStyle::outputs && group.kind != group.name)
            notes.push_back(replace_all(group.kind, "_", " "));
        if (group.hidden) notes.push_back(say("page.hidden"));
        if (group.scoring == Scoring::all) notes.push_back(say("terms.all_or_nothing"));
        if (group.scoring == Scoring::min) notes.push_back(say("terms.worst_case"));
        if (group.scoring == Scoring::mean) notes.push_back(say("terms.mean"));
        if (!group.needs.empty())
            notes.push_back(say("group.needs", {{"groups", nearest_needs(group, groups)}}));
        rows.push_back({group.name, to_string(group.points),
                        group.cases.empty() ? "" : std::to_string(group.cases.size()),
                        join(notes, "; ")});
    }
    return rows;
}

}  // namespace grader::cli
