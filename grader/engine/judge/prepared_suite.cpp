#include "engine/judge/prepared_suite.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engine/judge/harnesses.hpp"

namespace grader::judge {
namespace {

// Of the files whose text can end up in an input or an answer.
Message first_encoding_doubt(const AuthorTools& tools, const PreparedSuite& prepared) {
    for (const CaseIndex index : case_indexes(prepared.listed())) {
        const PreparedCase* data = prepared.group_of(index).data_of(index.item);
        if (data != nullptr && !data->encoding_doubt.empty()) return data->encoding_doubt;
    }
    for (const fs::path& file :
         {tools.exercise().testcase_folder / "cases.yaml", tools.reference().source(),
          tools.generator().source(), tools.checker().source(), tools.interactor().source()}) {
        Message doubt =
            fs::is_regular_file(file)
                ? encoding_doubt_of(file, decode(read_file(file), tools.exercise().encoding))
                : Message();
        if (!doubt.empty()) return doubt;
    }
    return {};
}

Digest hash_suite(const AuthorTools& tools, const PreparedSuite& prepared) {
    const Exercise& exercise = tools.exercise();
    std::vector<std::string> parts = {prepared.comparison_hash(), hash_of_parts(exercise.submit),
                                      hash_of_sources(exercise.provided), exercise.compile.prelude,
                                      fmt::to_string(exercise.allows_luck)};
    for (std::size_t index = 0; index < prepared.listed().groups.size(); ++index) {
        const PreparedGroup& ready = prepared.context().group(index);
        const Group& group = ready.group();
        parts.insert(parts.end(),
                     {group.name, to_string(group.points), name_of(group.scoring),
                      join(group.needs, "\n"), group.hint, fmt::to_string(group.hidden)});
        // With the sources that are linked only where something needs them.
        for (const Harness* harness : ready.harnesses()) parts.push_back(harness->identity());
        for (std::size_t item = 0; item < group.cases.size(); ++item)
            parts.insert(parts.end(), {group.cases[item].name, to_string(group.cases[item].weight),
                                       hash_of_parts(ready.identify(item))});
    }
    return hash_of_parts(parts);
}

bool runs_whole_program(const Exercise& exercise, const Group& group) {
    return group.style == CaseStyle::outputs && group.sources.empty() && !provides_main(exercise);
}

// Otherwise a mistake in one would be every student's compile error.
void require_sound_provided_files(const SuiteContext& context) {
    const Exercise& exercise = context.tools.exercise();
    if (exercise.provided.empty() || !needs_whole_program(exercise)) return;
    const Harnesses* harnesses = exercise.language->harnesses();
    if (*context.reference != nullptr) {
        context.tools.reference().program();
    } else if (harnesses != nullptr &&
               std::ranges::any_of(exercise.provided, is_source_name, &SourceFile::name)) {
        harnesses->require_compiling_alone(context.tools, {},
                                           {exercise.exercise_folder / "provided"});
    }
}

}  // namespace

bool provides_main(const Exercise& exercise) {
    const Harnesses* harnesses = exercise.language->harnesses();
    return harnesses != nullptr && harnesses->provides_main(exercise);
}

bool needs_whole_program(const Exercise& exercise) {
    return std::ranges::any_of(exercise.suite.groups, [&](const Group& group) {
        return runs_whole_program(exercise, group);
    });
}

bool runs_instructors_program(const Exercise& exercise, const Group& group) {
    return runs_solution(group.style) && !runs_whole_program(exercise, group);
}

bool is_one_program(const Exercise& exercise, Scope scope) {
    return needs_whole_program(exercise) &&
           std::ranges::all_of(exercise.suite.groups, [&](const Group& group) {
               return !is_in_scope(group, scope) || group.style == CaseStyle::reruns ||
                      runs_whole_program(exercise, group);
           });
}

PreparedSuite::PreparedSuite(const AuthorTools& tools)
    : context_(tools), listed_(tools.exercise().suite) {
    require_sound_provided_files(context_);
    parallel_for(listed_.groups.size(), tools.workshop().jobs(),
                 [&](std::size_t group) { listed_.groups[group] = context_.group(group).group(); });
    plain_cases_ = case_indexes(listed_);
    std::erase_if(plain_cases_, [&](CaseIndex index) { return !is_plain(index); });
    encoding_doubt_ = first_encoding_doubt(tools, *this);
    comparison_hash_ = tools.comparison_hash();
    hash_ = hash_suite(tools, *this);
}

bool PreparedSuite::is_plain(CaseIndex index) const {
    const PreparedCase* data = group_of(index).data_of(index.item);
    return data != nullptr && !data->has_command() && data->terms.args.empty() &&
           !data->terms.out_of && !context_.tools.exercise().comparison.is_interactive() &&
           runs_whole_program(context_.tools.exercise(), listed_.groups[index.group]);
}

const PreparedCase& PreparedSuite::at(CaseIndex index) const {
    const PreparedCase* data = group_of(index).data_of(index.item);
    GRADER_ASSERT(data != nullptr);
    return *data;
}

}  // namespace grader::judge
