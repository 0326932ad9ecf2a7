// The `cases` of a group in cases.yaml.
#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "spec/exercise_files.hpp"
#include "spec/function.hpp"
#include "spec/solutions.hpp"

namespace grader::spec {
namespace {

CommandLine read_command(const yaml::Fields& fields, const Exercise& exercise) {
    if (exercise.function)
        fields.forbid("argv files expected_files exit_code",
                      "is not for an exercise with a `function`");
    if (exercise.comparison.is_interactive())
        fields.forbid("expected_files exit_code", "is not for an interactive exercise");
    CommandLine command;
    if (const auto argv = fields.find("argv")) {
        command.arguments = read_command_words(*argv);
        const std::string line = join(command.arguments, " ");
        if (line.size() > kib(32).count || contains(line, std::string(1, '\0')))
            argv->fail("the arguments pass 32 KiB, or hold a zero byte",
                       "Give such data in a file.");
    }
    if (const auto files = fields.find("files")) command.files = read_data_files(*files, exercise);
    if (const auto files = fields.find("expected_files"))
        command.expected_files = read_data_files(*files, exercise);
    const auto exit_code = fields.find("exit_code");
    if (exit_code) command.exit_code = static_cast<int>(exit_code->integer(0, 255));
    if (const auto flag = fields.find("may_exit")) command.may_exit = flag->boolean();
    command.judges_output = (command.expected_files.empty() && !exit_code) ||
                            fields.find("expected") || fields.find("expected_file");
    return command;
}

fs::path read_data_file(const yaml::Value& node, const Exercise& exercise, bool is_input) {
    fs::path path = read_suite_file(node, exercise);
    if (const std::optional<Signature>& function = exercise.function) {
        check_literals(clean_test_data(read_file(path), exercise.encoding), path,
                       is_input ? parameter_types(*function) : std::vector{function->result});
    }
    return path;
}

// Every student would fail such a case, and only a reference could show that.
void refuse_if_cut(const yaml::Value& data, const Exercise& exercise) {
    if (!data.seems_cut() || fs::exists(reference_path(exercise))) return;
    data.fail(fmt::format("YAML may take a part of this {} for a comment", data.label()),
              yaml::cut_remedy);
}

std::variant<TestData, Generated> read_input(const yaml::Value& node, const yaml::Fields& fields,
                                             const GroupSource& group) {
    const Exercise& exercise = group.exercise;
    const std::optional<Signature>& function = exercise.function;
    if (function) {
        fields.forbid("input", "is not for an exercise with a `function`", "Use `args`.");
    } else {
        fields.forbid("args", "is for an exercise with a `function`", "Use `input`.");
    }
    const std::string key = fields.at_most_one_of({"input", "input_file", "args", "generate"});
    if (key != "generate") fields.forbid("count", "is only for generated cases");
    const std::optional<yaml::Value> value = fields.find(key);
    if (!value) {
        if (group.fields.find("main") || fields.find("argv") || fields.find("files"))
            return TestData();
        node.fail("this case has no input", fmt::format("Add `{}`, `input_file` or `generate`.",
                                                        function ? "args" : "input"));
    }
    if (key == "input_file") return read_data_file(*value, exercise, true);
    if (key == "args") return read_arguments(*value, *function);
    if (key == "input") {
        refuse_if_cut(*value, exercise);
        return clean_test_data(value->data());
    }
    require_tool(*value, tool_path(exercise, "generator"));
    return Generated{read_name(*value)};
}

void read_expected(const yaml::Value& node, const yaml::Fields& fields, const Exercise& exercise,
                   Case& entry) {
    const std::string key = fields.at_most_one_of({"expected", "expected_file"});
    const std::optional<yaml::Value> value = fields.find(key);
    if (key == "expected_file") {
        entry.expected = read_data_file(*value, exercise, false);
    } else if (value) {
        if (value->comment().empty()) refuse_if_cut(*value, exercise);
        entry.expected = exercise.function ? read_literal(*value, exercise.function->result) + '\n'
                                           : clean_test_data(value->data());
        if (!exercise.function && !value->comment().empty())
            entry.expected_as_typed = clean_test_data(value->text() + value->comment());
    } else if (!entry.command.judges_output) {
        entry.expected = TestData();
    } else if (const fs::path reference = reference_path(exercise);
               !fs::exists(reference) &&
               (!exercise.comparison.is_interactive() || has_checker(exercise))) {
        node.fail(
            "this case has no expected value, and there is no reference to compute one",
            fmt::format("Add `expected` or `expected_file`, or write {}.", reference.string()));
    }
}

void add_cases(const yaml::Value& node, const GroupSource& source, Group& group,
               UniqueNames& names) {
    const yaml::Fields fields(node, {"name", "input", "input_file", "args", "generate", "count",
                                     "expected", "expected_file", "argv", "files", "expected_files",
                                     "exit_code", "may_exit", "checker_args"});
    const yaml::Value name = fields.require("name", "first");
    Case entry{.name = read_name(name),
               .where = node.where(),
               .command = read_command(fields, source.exercise)};
    entry.input = read_input(node, fields, source);
    read_expected(node, fields, source.exercise, entry);
    if (!source.exercise.comparison.is_by_program())
        fields.forbid("checker_args", "is for a checker or an interactor");
    if (const auto args = fields.find("checker_args"))
        entry.checker_args = read_command_words(*args);

    SuiteTally& tally = source.tally;
    const auto count_node = fields.find("count");
    const auto count =
        static_cast<std::size_t>(count_node ? count_node->integer(1, most_cases) : 1);
    // `count` copies an answer, as an alias would.
    if (const auto* text = entry.expected ? std::get_if<std::string>(&*entry.expected) : nullptr)
        tally.answer_text.count += count * text->size();
    if ((tally.cases += count) > most_cases || tally.answer_text > yaml::most_text) {
        node.fail(fmt::format("the suite has more than {} cases, or {} of written answers",
                              most_cases, to_string(yaml::most_text)),
                  "Keep the cases that catch a mistake, and put long answers in files.");
    }
    for (std::size_t index = 1; index <= count; ++index) {
        Case& added = group.cases.emplace_back(entry);
        if (count > 1) added.name += fmt::format("-{}", index);
        if (auto* generated = std::get_if<Generated>(&added.input)) {
            const bool is_first = tally.draws.emplace(generated->kind, added.name).second;
            generated->label = is_first ? added.name : group.name + "/" + added.name;
        }
        names.claim(added.name, name);
    }
}

void read_case_list(const GroupSource& source, Group& group) {
    const yaml::Fields& fields = source.fields;
    if (source.exercise.function) fields.forbid("main", "is not for an exercise with a `function`");
    require_languages(fields, "main", source.exercise, &Language::harnesses);
    if (const auto main = fields.find("main"))
        group.sources = {read_suite_source(*main, source.exercise)};
    UniqueNames names("case");
    for (const yaml::Value& entry : source.value.items())
        add_cases(entry.labelled("this case"), source, group, names);
    if (group.cases.empty())
        source.value.fail("this group has no cases", "Add one, or remove the group.");

    if (!source.exercise.comparison.is_by_program())
        fields.forbid("out_of", "is for a checker or an interactor that gives scores");
    if (const auto out_of = fields.find("out_of")) {
        if (out_of->number() <= 0)
            out_of->fail_type("above 0", "Write the score of a perfect case.");
        for (Case& item : group.cases) item.out_of = out_of->number();
    }
}

}  // namespace

GroupReader case_list_reader() {
    return {"cases", CaseStyle::outputs, read_case_list, {"main", "out_of"}};
}

}  // namespace grader::spec
