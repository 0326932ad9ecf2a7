#include <fmt/core.h>
#include <unistd.h>

#include "base/text.hpp"
#include "cli/common.hpp"
#include "cli/watch.hpp"
#include "explain/explainer.hpp"
#include "intake/submission_files.hpp"
#include "report/text_report.hpp"
#include "store/result_json.hpp"

namespace grader::cli {
namespace {

Submission read_own_work(const fs::path& given) {
    std::error_code error;
    const fs::path path = fs::canonical(given, error);  // The user's own link may be followed.
    if (error)
        throw InputError({given}, error.message(), "Give a C++ source file, or a folder of them.");
    if (!fs::is_directory(path) && !is_source_name(path.native())) {
        throw InputError({given}, "this is not a C++ source file",
                         "Its name must end in .cpp, .cc, .cxx or .c++.");
    }
    return intake::read_submission(path, intake::student_of(path));
}

// By `name` or `group/name`.
CaseIndex select_case(const Suite& suite, const std::string& name, bool reveal) {
    std::vector<std::string> known;
    std::vector<CaseIndex> matches;
    for (const CaseIndex index : judge::case_indexes(suite)) {
        const Group& group = suite.groups[index.group];
        if (group.hidden && !reveal) continue;
        known.push_back(group.name + "/" + group.cases[index.item].name);
        if (name == group.cases[index.item].name || name == known.back()) matches.push_back(index);
    }
    if (matches.empty()) {
        const std::optional<std::string> meant = nearest(name, known);
        throw InputError({}, fmt::format("there is no {}case {}", reveal ? "" : "public ", name),
                         meant ? fmt::format("Did you mean {}?", *meant)
                               : "The cases are " + shorten(join(known, ", "), 400) + ".");
    }
    if (matches.size() > 1) {
        throw InputError({}, "several groups have a case " + name,
                         fmt::format("Name the group too, as in {}/{}.",
                                     suite.groups[matches[0].group].name, name));
    }
    return matches[0];
}

std::optional<Points> pass_mark(const Arguments& arguments) {
    const std::optional<std::string> text = arguments.find("--pass-at");
    if (!text) return std::nullopt;
    if (const std::optional<Points> mark = parse_points(*text)) return mark;
    throw InputError({}, fmt::format("--pass-at cannot be \"{}\"", *text),
                     "Give a score, such as 70 or 82.5.");
}

// With the options that decide which cases there are and how they are judged.
std::string rerun_command(const Arguments& arguments) {
    const std::string path = arguments.at("PATH");
    std::string command = fmt::format("grader check {} {}", shell_quote(arguments.at("ID")),
                                      shell_quote(path.starts_with('-') ? "./" + path : path));
    for (const char* option : {"--course", "--time-scale"}) {
        if (const auto value = arguments.find(option))
            command += fmt::format(" {} {}", option, shell_quote(*value));
    }
    return arguments.has("--reveal") ? command + " --reveal" : command;
}

Exit run_check(const Arguments& arguments) {
    const std::optional<Points> mark = pass_mark(arguments);
    const bool reveal = arguments.has("--reveal");
    const std::optional<std::string> file = arguments.find("--output");
    if (file && (is_source_name(*file) || is_header_name(*file) || fs::is_directory(*file))) {
        throw InputError({*file}, "-o takes a file for the result, not a source file or a folder",
                         "Give a name such as result.txt.");
    }
    const spec::Course course = open_course(arguments);
    const Exercise exercise = spec::load_exercise(course, arguments.at("ID"));
    std::optional<CaseIndex> only;
    if (const auto name = arguments.find("--case"))
        only = select_case(exercise.suite, *name, reveal);
    const Submission submission = read_own_work(arguments.at("PATH"));

    toolchain::Toolchain toolchain = open_toolchain(arguments, exercise.limits.memory);
    require_containment(toolchain, {course.root}, WhenUnconfined::warn);
    const judge::Settings settings = judge_settings(arguments);
    const auto grade_and_report = [&](const Submission& work) {
        const judge::Judge judge(toolchain, exercise, settings);
        Result result = judge.grade(work, only);
        if (!arguments.has("--no-explain"))
            explain::Explainer(judge, tell_once).explain(result, work);

        const View view = reveal ? View::revealed(result) : View::for_student(result);

        const std::string text =
            wants_json(arguments)
                ? store::dump(store::to_json(*view))
                : report::render_text(view,
                                      file ? report::Style{} : report::style_for(STDOUT_FILENO),
                                      rerun_command(arguments));
        file ? write_output(*file, text) : print(text);
        return result;
    };
    if (arguments.has("--watch")) {
        const fs::path path = arguments.at("PATH");
        watch(
            path, [&] { return read_own_work(path); }, grade_and_report);
    }

    const Result result = grade_and_report(submission);
    if (result.status == Status::not_graded) return Exit::not_graded;
    const bool passed = result.verdict == Verdict::ac || (mark && result.score >= mark);
    return passed ? Exit::success : Exit::failure;
}

}  // namespace

Command check_command() {
    return {"check", "Grade one file or folder",
            with_common({{"ID", "", "The exercise", Presence::required},
                         {"PATH", "", "A source file, or a folder of them", Presence::required},
                         {"--case", "NAME", "Run only this case"},
                         {"--watch", "", "Grade again on every save, until Ctrl-C"},
                         {"--reveal", "", "Show hidden cases too"},
                         {"--pass-at", "SCORE", "Exit 0 from this score up"},
                         text_or_json(),
                         {"-o,--output", "FILE", "Write the result to this file"}}),
            run_check};
}

}  // namespace grader::cli
