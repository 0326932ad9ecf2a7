// The `cases` of a group in cases.yaml.
#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "spec/exercise_files.hpp"
#include "spec/function.hpp"
#include "spec/solutions.hpp"

namespace grader::spec {
namespace {

class CaseListReader {
public:
    explicit CaseListReader(const GroupSource& source)
        : exercise_(source.exercise),
          tally_(source.tally),
          has_main_(source.fields.find("main").has_value()) {}

    void read(const yaml::Value& cases, Group& group) {
        UniqueNames case_names("case");
        for (const yaml::Value& entry : cases.items()) {
            add_cases(entry.labelled("this case"), group, case_names);
        }
        if (group.cases.empty()) {
            cases.fail(fmt::format("the group {} has no cases", yaml::cite(group.name)),
                       "Add a case, or remove the group.");
        }
    }

private:
    void add_cases(const yaml::Value& node, Group& group, UniqueNames& names) {
        const yaml::Fields fields(
            node, {"name", "input", "input_file", "args", "generate", "count", "expected",
                   "expected_file", "argv", "files", "expected_files", "exit_code", "may_exit",
                   "checker_args"});
        const yaml::Value name = fields.require("name", "first");
        Case entry{
            read_name(name), node.where(), read_input(node, fields), {}, read_command(fields)};
        entry.expected = entry.command.judges_output ? read_expected(node, fields) : TestData();
        if (const auto answer = fields.find("expected");
            answer && !exercise_.function && !answer->comment().empty())
            entry.expected_as_typed = clean_test_data(answer->text() + answer->comment());
        refuse_cut_data(fields);
        if (!exercise_.comparison.is_by_program())
            fields.forbid("checker_args", "is for a checker or an interactor", "Remove it.");
        if (const auto args = fields.find("checker_args"))
            entry.checker_args = read_command_words(*args);
        if (!std::holds_alternative<Generated>(entry.input)) {
            fields.forbid("count", "is only for generated cases", "Remove it, or use `generate`.");
        }
        const auto count_node = fields.find("count");
        const std::int64_t count = count_node ? count_node->integer(1, most_cases) : 1;
        tally_.cases += static_cast<std::size_t>(count);
        if (tally_.cases > most_cases) {
            node.fail(fmt::format("the suite has more than {} cases", most_cases),
                      "Keep those that catch a mistake; each is run for every submission.");
        }
        for (int index = 1; index <= count; ++index) {
            Case& added = group.cases.emplace_back(entry);
            if (count > 1) added.name += fmt::format("-{}", index);
            if (auto* generated = std::get_if<Generated>(&added.input)) {
                const bool is_first = tally_.draws.emplace(generated->kind, added.name).second;
                generated->label = is_first ? added.name : group.name + "/" + added.name;
            }
            names.claim(added.name, name);
            if (added.expected) count_text(*added.expected, node);
        }
    }

    // Every student would fail such a case, and only a reference could show that.
    void refuse_cut_data(const yaml::Fields& fields) const {
        for (const std::string key : {"input", "expected"}) {
            const auto data = fields.find(key);
            if (!data || !data->seems_cut() || fs::exists(reference_path(exercise_)) ||
                (key == "expected" && !data->comment().empty()))
                continue;
            data->fail(
                fmt::format("YAML takes a part of this `{}` for a comment, because of a #", key),
                "Put the whole value in quotes, or write |2 after the colon and indent each "
                "line by two more spaces than the key.");
        }
    }

    CommandLine read_command(const yaml::Fields& fields) const {
        CommandLine command;
        for (const char* key : {"argv", "files", "expected_files", "exit_code"}) {
            if (exercise_.function)
                fields.forbid(key, "is for whole programs", "This exercise has a `function`.");
        }
        for (const char* key : {"expected_files", "exit_code"}) {
            if (exercise_.comparison.is_interactive())
                fields.forbid(key, "is not for interactive exercises",
                              "The interactor alone decides.");
        }
        if (const auto argv = fields.find("argv")) {
            command.arguments = read_command_words(*argv);
            const std::string line = join(command.arguments, " ");
            if (line.size() > kib(32).count || contains(line, std::string(1, '\0')))
                argv->fail("the arguments pass 32 KiB, or hold a zero byte",
                           "Give such data in a file.");
        }
        if (const auto files = fields.find("files"))
            command.files = read_data_files(*files, exercise_);
        const auto expected_files = fields.find("expected_files");
        if (expected_files) command.expected_files = read_data_files(*expected_files, exercise_);
        const auto exit_code = fields.find("exit_code");
        if (exit_code) command.exit_code = static_cast<int>(exit_code->integer(0, 255));
        if (const auto flag = fields.find("may_exit")) command.may_exit = flag->boolean();
        command.judges_output = (command.expected_files.empty() && !exit_code) ||
                                !fields.at_most_one_of({"expected", "expected_file"}).empty();
        return command;
    }

    // `count` copies an answer, as an alias would.
    void count_text(const TestData& data, const yaml::Value& node) {
        if (const auto* text = std::get_if<std::string>(&data))
            tally_.answer_text.count += text->size();
        if (tally_.answer_text > yaml::most_text) {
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
        if (!value && !function && (has_main_ || fields.find("argv") || fields.find("files")))
            return TestData();
        if (!value) {
            node.fail("this case has no input", fmt::format("Add `{}`, `input_file` or `generate`.",
                                                            function ? "args" : "input"));
        }
        if (key == "generate") return read_generated(*value);
        if (key != "input_file") {
            return TestData(function ? read_arguments(*value, *function)
                                     : clean_test_data(value->data()));
        }
        const fs::path path = read_suite_file(*value, exercise_);
        if (function) {
            std::vector<ValueType> types;
            for (const Parameter& parameter : function->parameters) types.push_back(parameter.type);
            check_literal_file(path, types, exercise_.encoding);
        }
        return TestData(path);
    }

    Generated read_generated(const yaml::Value& node) const {
        const fs::path generator = tool_path(exercise_, "generator");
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
            const fs::path reference = reference_path(exercise_);
            if (fs::exists(reference) ||
                (exercise_.comparison.is_interactive() && !has_checker(exercise_)))
                return std::nullopt;
            node.fail(
                "this case has no expected value, and there is no reference to compute one",
                fmt::format("Add `expected` or `expected_file`, or write {}.", reference.string()));
        }
        if (key == "expected") {
            return function ? read_result(*value, *function) : clean_test_data(value->data());
        }
        const fs::path path = read_suite_file(*value, exercise_);
        if (function) check_literal_file(path, {function->result}, exercise_.encoding);
        return path;
    }

    const Exercise& exercise_;
    SuiteTally& tally_;
    bool has_main_;
};

std::optional<double> read_out_of(const GroupSource& source) {
    if (!source.exercise.comparison.is_by_program())
        source.fields.forbid("out_of", "is for a checker or an interactor that gives scores",
                             "Remove it.");
    const std::optional<yaml::Value> value = source.fields.find("out_of");
    if (!value) return std::nullopt;
    if (value->number() <= 0) value->fail_type("above 0", "Write the score of a perfect case.");
    return value->number();
}

}  // namespace

static void read_case_list(const GroupSource& source, Group& group) {
    if (source.exercise.function)
        source.fields.forbid("main", "is for exercises without a `function`",
                             "Remove one of the two.");
    require_harnesses(source.fields, "main", source.exercise);
    if (const auto main = source.fields.find("main"))
        group.sources = {read_suite_source(*main, source.exercise)};
    const std::optional<double> out_of = read_out_of(source);
    CaseListReader(source).read(source.value, group);
    for (Case& item : group.cases) item.out_of = out_of;
}

GroupReader case_list_reader() {
    return {"cases", CaseStyle::outputs, read_case_list, {"main", "out_of"}};
}

}  // namespace grader::spec
