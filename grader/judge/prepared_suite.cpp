#include "judge/prepared_suite.hpp"

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace grader::judge {
namespace {

// Of the files whose text can end up in an input or an answer.
std::string first_encoding_doubt(const AuthorTools& tools, const PreparedSuite& prepared) {
    for (const CaseIndex index : prepared.cases_with_data()) {
        if (!prepared.at(index).encoding_doubt.empty()) return prepared.at(index).encoding_doubt;
    }
    for (const fs::path& file :
         {tools.exercise().testcase_folder / "cases.yaml", tools.reference().source(),
          tools.generator().source(), tools.checker().source()}) {
        std::string doubt =
            fs::exists(file) ? encoding_doubt_of(file, decode(read_file(file))) : "";
        if (!doubt.empty()) return doubt;
    }
    return {};
}

Digest hash_comparison(const AuthorTools& tools) {
    const Exercise& exercise = tools.exercise();
    const Comparison& rule = exercise.comparison;
    return hash_of_parts({exercise.function ? exercise.function->written : "",
                          fmt::format("{} {} {} {} {} {}", name_of(rule.mode), rule.case_sensitive,
                                      rule.space_sensitive, rule.absolute_tolerance.value_or(-1),
                                      rule.relative_tolerance.value_or(-1), name_of(rule.protocol)),
                          hash_of_parts(rule.checker_args),
                          rule.mode == CompareMode::checker ? tools.checker().identity() : ""});
}

Digest hash_suite(const AuthorTools& tools, const PreparedSuite& prepared) {
    const Exercise& exercise = tools.exercise();
    std::vector<std::string> parts = {prepared.comparison_hash()};
    for (const CaseIndex index : case_indexes(exercise.suite)) {
        const Group& group = exercise.suite.groups[index.group];
        parts.insert(
            parts.end(),
            {group.name, to_string(group.points), name_of(group.scoring), join(group.needs, "\n"),
             group.hint, group.hidden ? "hidden" : "public", group.cases[index.item].name});
        for (Digest& part : prepared.group_of(index).identify(index.item))
            parts.push_back(std::move(part));
    }
    return hash_of_parts(parts);
}

}  // namespace

PreparedSuite::PreparedSuite(const AuthorTools& tools)
    : groups_(tools.exercise().suite.groups.size()) {
    parallel_for(groups_.size(), tools.toolchain().jobs(), [&](std::size_t group) {
        groups_[group] = prepare_group(tools, tools.exercise().suite.groups[group]);
    });
    cases_with_data_ = case_indexes(tools.exercise().suite);
    std::erase_if(cases_with_data_,
                  [&](CaseIndex index) { return group_of(index).data_of(index.item) == nullptr; });
    encoding_doubt_ = first_encoding_doubt(tools, *this);
    comparison_hash_ = hash_comparison(tools);
    hash_ = hash_suite(tools, *this);
}

const PreparedCase& PreparedSuite::at(CaseIndex index) const {
    const PreparedCase* data = group_of(index).data_of(index.item);
    GRADER_ASSERT(data != nullptr);
    return *data;
}

}  // namespace grader::judge
