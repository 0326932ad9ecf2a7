// cases.yaml
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "spec/exercise_files.hpp"
#include "spec/function.hpp"

namespace grader::spec {
namespace {

constexpr std::size_t longest_name = 100;

// Names appear in tables, in `--case` and as parts of paths.
std::string read_name(const yaml::Value& node) {
    std::string name = to_nfc(node.text());
    if (name.empty() || name != trim(name) || display_width(name) > longest_name ||
        contains(name, "/") || name != printable_line(name)) {
        node.fail_type(fmt::format("one line of 1 to {} characters without `/`", longest_name),
                       "Use a short name like `large-grid`.");
    }
    return name;
}

// The names used so far, each with its line.
class UniqueNames {
public:
    explicit UniqueNames(std::string noun) : noun_(std::move(noun)) {}

    void claim(const std::string& name, const yaml::Value& node) {
        const auto [first, is_new] = lines_.emplace(name, node.where().line);
        if (is_new) return;
        node.fail(fmt::format("the {} on line {} is already named {}", noun_, first->second,
                              yaml::cite(name)),
                  "Rename one of the two.");
    }

private:
    std::string noun_;
    std::map<std::string, int> lines_;
};

class SuiteReader {
public:
    explicit SuiteReader(const Exercise& exercise) : exercise_(exercise) {}

    Suite read(const yaml::Value& root) {
        const yaml::Fields fields = yaml::versioned_fields(root, {"seed", "scope", "groups"});
        if (const auto seed = fields.find("seed")) suite_.seed = seed->text();
        if (const auto scope = fields.find("scope")) suite_.scope = scope->choice<Scope>();
        const yaml::Value groups = fields.require("groups", "[{name: samples, points: 100, ...}]");
        for (const yaml::Value& node : groups.items()) {
            suite_.groups.push_back(read_group(node.labelled("this group")));
        }
        if (suite_.groups.empty()) groups.fail("the suite has no groups", "Add at least one.");
        return std::move(suite_);
    }

private:
    Group read_group(const yaml::Value& node) {
        const yaml::Fields fields(
            node, {"name", "points", "scoring", "hidden", "needs", "hint", "cases"});
        const yaml::Value name = fields.require("name", "samples");
        Group group{read_name(name), node.where(), fields.require("points", "10").points()};
        group_names_.claim(group.name, name);
        if (const auto scoring = fields.find("scoring")) group.scoring = scoring->choice<Scoring>();
        if (const auto hidden = fields.find("hidden")) group.hidden = hidden->boolean();
        if (const auto hint = fields.find("hint")) group.hint = trim(hint->text());
        if (const auto needs = fields.find("needs")) {
            for (const yaml::Value& need : needs->one_or_more()) add_need(need, group);
        }
        const yaml::Value cases = fields.require("cases", "[{name: first, ...}]");
        UniqueNames case_names("case");
        for (const yaml::Value& entry : cases.items()) {
            add_cases(entry.labelled("this case"), group, case_names);
        }
        if (group.cases.empty()) {
            cases.fail(fmt::format("the group {} has no cases", yaml::cite(group.name)),
                       "Add a case, or remove the group.");
        }
        return group;
    }

    void add_need(const yaml::Value& node, Group& group) const {
        const std::string name = to_nfc(node.text());
        const auto needed = std::ranges::find(suite_.groups, name, &Group::name);
        if (needed == suite_.groups.end()) {
            std::vector<std::string> earlier;
            for (const Group& other : suite_.groups) earlier.push_back(other.name);
            node.fail("no earlier group is named " + yaml::cite(name),
                      yaml::suggestion(name, earlier, "A group can need only groups above it."));
        }
        if (needed->hidden && !group.hidden) {
            node.fail("a public group cannot need the hidden group " + yaml::cite(name),
                      "Hide this group too, or drop the need: a handout has no hidden groups.");
        }
        if (std::ranges::count(group.needs, name) == 0) group.needs.push_back(name);
    }

    void add_cases(const yaml::Value& node, Group& group, UniqueNames& names) {
        const yaml::Fields fields(node, {"name", "input", "input_file", "args", "generate", "count",
                                         "expected", "expected_file"});
        const yaml::Value name = fields.require("name", "first");
        const Case entry{read_name(name), node.where(), read_input(node, fields),
                         read_expected(node, fields)};
        if (!std::holds_alternative<Generated>(entry.input)) {
            fields.forbid("count", "is only for generated cases", "Remove it, or use `generate`.");
        }
        const auto count_node = fields.find("count");
        const std::int64_t count = count_node ? count_node->integer(1, most_cases) : 1;
        case_count_ += static_cast<std::size_t>(count);
        if (case_count_ > most_cases) {
            node.fail(fmt::format("the suite has more than {} cases", most_cases),
                      "Keep those that catch a mistake; each is run for every submission.");
        }
        for (int index = 1; index <= count; ++index) {
            Case& added = group.cases.emplace_back(entry);
            if (count > 1) added.name += fmt::format("-{}", index);
            if (auto* generated = std::get_if<Generated>(&added.input)) {
                const bool is_first = draws_.emplace(generated->kind, added.name).second;
                generated->label = is_first ? added.name : group.name + "/" + added.name;
            }
            names.claim(added.name, name);
            if (added.expected) count_text(*added.expected, node);
        }
    }

    // `count` copies an answer, as an alias would.
    void count_text(const TestData& data, const yaml::Value& node) {
        if (const auto* text = std::get_if<std::string>(&data)) answer_text_.count += text->size();
        if (answer_text_ > yaml::most_text) {
            node.fail("the answers add up to more than " + to_string(yaml::most_text),
                      "Move long ones to files, with `expected_file`.");
        }
    }

    std::variant<TestData, Generated> read_input(const yaml::Value& node,
                                                 const yaml::Fields& fields) const {
        const std::optional<Signature>& function = exercise_.function;
        if (function) {
            fields.forbid("input", "is for programs that read standard input",
                          "This exercise has a `function`: list its arguments under `args`.");
        } else {
            fields.forbid("args", "is for exercises with a `function`",
                          "Use `input`, or add `function` to exercise.yaml.");
        }
        const std::string key = fields.at_most_one_of({"input", "input_file", "args", "generate"});
        const std::optional<yaml::Value> value = fields.find(key);
        if (!value) {
            node.fail("this case has no input", fmt::format("Add `{}`, `input_file` or `generate`.",
                                                            function ? "args" : "input"));
        }
        if (key == "generate") return read_generated(*value);
        if (key != "input_file") {
            return TestData(function ? read_arguments(*value, *function)
                                     : clean_test_data(value->data()));
        }
        const fs::path path = data_file(*value);
        if (function) {
            std::vector<ValueType> types;
            for (const Parameter& parameter : function->parameters) types.push_back(parameter.type);
            check_literal_file(path, types);
        }
        return TestData(path);
    }

    Generated read_generated(const yaml::Value& node) const {
        const fs::path generator = exercise_.testcase_folder / "generator.cpp";
        if (!is_file(generator)) {
            node.fail(fmt::format("there is no generator: {} is missing", generator.string()),
                      "Add that file, or give the input itself.");
        }
        return {read_name(node)};
    }

    std::optional<TestData> read_expected(const yaml::Value& node,
                                          const yaml::Fields& fields) const {
        const std::optional<Signature>& function = exercise_.function;
        const std::string key = fields.at_most_one_of({"expected", "expected_file"});
        const std::optional<yaml::Value> value = fields.find(key);
        if (!value) {
            const fs::path reference = exercise_.reference_folder / "solution.cpp";
            if (is_file(reference)) return std::nullopt;
            node.fail(
                "this case has no expected value, and there is no reference to compute one",
                fmt::format("Add `expected` or `expected_file`, or write {}.", reference.string()));
        }
        if (key == "expected") {
            return function ? read_result(*value, *function) : clean_test_data(value->data());
        }
        const fs::path path = data_file(*value);
        if (function) check_literal_file(path, {function->result});
        return path;
    }

    fs::path data_file(const yaml::Value& node) const {
        const fs::path& folder = exercise_.testcase_folder;
        const std::string name = replace_all(node.text(), "\\", "/");
        fs::path path = (folder / name).lexically_normal();
        std::error_code error;
        const bool exists = !contains(name, std::string(1, '\0')) && is_file(path);
        // Links are followed too, or a course could have any file of the machine shown or packed.
        if (!is_within(path, folder) ||
            (exists && !is_within(fs::canonical(path, error), fs::canonical(folder, error)))) {
            node.fail(fmt::format("{} leads outside {}", yaml::cite(name), folder.string()),
                      "Copy the file into that folder, and give its path from there.");
        }
        if (!exists) {
            std::vector<std::string> present;
            for (const fs::path& entry : list_folder(path.parent_path())) {
                if (is_file(entry)) present.push_back(entry.lexically_relative(folder).string());
            }
            node.fail(fmt::format("there is no file {} in {}", yaml::cite(name), folder.string()),
                      yaml::suggestion(name, present, "Add the file, or correct its name."));
        }
        if (access(path.c_str(), R_OK) != 0) {
            node.fail("cannot read " + path.string(), "Give yourself permission to read it.");
        }
        return path;
    }

    const Exercise& exercise_;
    Suite suite_;
    UniqueNames group_names_{"group"};
    std::size_t case_count_ = 0;
    std::set<std::pair<std::string, std::string>> draws_;  // Kinds with case names.
    Bytes answer_text_;
};

}  // namespace

Suite read_suite(const yaml::Value& root, const Exercise& exercise) {
    return SuiteReader(exercise).read(root);
}

}  // namespace grader::spec
