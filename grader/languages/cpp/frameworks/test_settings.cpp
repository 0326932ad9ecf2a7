#include "languages/cpp/frameworks/test_settings.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "base/text.hpp"
#include "spec/solutions.hpp"

namespace grader::cpp {
namespace {

namespace yaml = spec::yaml;

Points read_weight(const yaml::Value& node) {
    const Points weight = node.points();
    if (weight > Points{1'000'000})
        node.fail_type("at most 10000", "Weights count only against each other.");
    return weight;
}

std::vector<UnitTest> read_list(const yaml::Value& node, const TestSettings& settings) {
    std::vector<UnitTest> tests;
    for (const yaml::Value& item : node.items()) {
        const yaml::Fields fields(item.labelled("this test"), {"name", "source", "tags"});
        const yaml::Value source = fields.require("source", "edges_test.cpp");
        UnitTest& test =
            tests.emplace_back(UnitTest{fields.require("name", "Edges.Loop").text(),
                                        settings.sources[source.one_of(settings.sources)]});
        if (const auto tags = fields.find("tags")) test.tags = spec::read_command_words(*tags);
    }
    return tests;
}

bool fits_pattern(const std::string& name, const std::string& pattern) {
    const std::string escaped =
        replace_all(replace_all(replace_all(pattern, "\\", "\\\\"), "[", "\\["), "?", "\\?");
    return fnmatch(escaped.c_str(), name.c_str(), 0) == 0;
}

}  // namespace

void read_test_settings(const spec::GroupSource& source, Group& group) {
    const yaml::Fields fields(source.value,
                              {"sources", "framework", "filter", "weights", "files", "list"});
    TestSettings settings{.where = source.value.where()};
    const yaml::Value sources = fields.require("sources", "[edges_test.cpp]");
    for (const yaml::Value& node : sources.one_or_more()) {
        const std::string name = spec::read_suite_source(node, source.exercise);
        if (std::ranges::count(settings.sources, name) == 0) settings.sources.push_back(name);
    }
    if (settings.sources.empty())
        sources.fail("there is no source", "Name the files that hold the tests.");
    settings.framework = fields.require("framework", "gtest").choice<Framework>();
    if (const auto filter = fields.find("filter")) {
        settings.filter = trim(filter->prose());
        settings.filter_where = filter->where();
    }
    if (const auto weights = fields.find("weights")) {
        for (const auto& [name, weight] : weights->entries())
            settings.weights.push_back({name.text(), read_weight(weight), name.where()});
    }
    if (const auto files = fields.find("files"))
        settings.files = spec::read_data_files(*files, source.exercise);
    if (const auto list = fields.find("list")) {
        fields.forbid("filter", "has no effect beside `list`", "Remove one of the two.");
        settings.list = read_list(*list, settings);
    } else if (const fs::path reference = spec::reference_path(source.exercise);
               !fs::exists(reference)) {
        source.value.fail("there is no reference solution to list these tests with",
                          fmt::format("Put one in {}.",
                                      (source.exercise.reference_folder / "solution/").native()));
    }
    group.sources = settings.sources;
    group.files = settings.files;
    group.settings = std::move(settings);
}

std::vector<Points> weights_of(const std::vector<UnitTest>& tests, const TestSettings& settings) {
    std::vector<std::string> names;
    std::vector<Points> weights;
    for (const UnitTest& test : tests) {
        names.push_back(test.name);
        Points& weight = weights.emplace_back(Case().weight);
        for (const std::string& tag : test.tags) {
            const auto tagged =
                tag.starts_with("weight=") ? parse_points(tag.substr(7)) : std::nullopt;
            if (tagged) weight = std::min(*tagged, Points{1'000'000});
        }
        auto given = std::ranges::find(settings.weights, test.name, &TestWeight::pattern);
        if (given == settings.weights.end())
            given = std::ranges::find_if(settings.weights, [&](const TestWeight& one) {
                return fits_pattern(test.name, one.pattern);
            });
        if (given != settings.weights.end()) weight = given->weight;
    }
    for (const TestWeight& given : settings.weights) {
        if (std::ranges::any_of(
                names, [&](const std::string& name) { return fits_pattern(name, given.pattern); }))
            continue;
        throw InputError(
            given.where, "this group has no test " + yaml::cite(given.pattern),
            yaml::suggestion(given.pattern, names, "Its tests are " + listed(names) + "."));
    }
    if (std::ranges::count(weights, Points{}) == std::ssize(weights))
        throw InputError(settings.where, "every test has the weight 0", "Give one of them more.");
    return weights;
}

}  // namespace grader::cpp
