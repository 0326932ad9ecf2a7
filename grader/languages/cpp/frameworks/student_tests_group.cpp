// A `student_tests` group: one case for each wrong solution, which the student's own tests must
// catch.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/group_kind.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/frameworks/tests_of_student.hpp"
#include "languages/cpp/harness/solution_builds.hpp"
#include "languages/cpp/rules/own_warnings.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "languages/cpp/toolchain.hpp"
#include "model/finding_at.hpp"
#include "render/messages/catalogue.hpp"
#include "spec/solutions.hpp"

namespace grader::cpp {
namespace {

struct StudentTestSettings {
    Framework framework = Framework::gtest;
    std::vector<fs::path> wrong;  // By case.
};

std::string solution_name(const fs::path& path) {
    return printable_line((fs::is_directory(path) ? path.filename() : path.stem()).native());
}

void read_student_tests(const spec::GroupSource& source, Group& group) {
    const spec::yaml::Fields fields(source.value, {"source", "framework", "wrong"});
    const spec::yaml::Value file = fields.require("source", "graph_test.cpp");
    group.student_file = spec::read_code_name(file);
    if (!is_source_name(group.student_file))
        file.fail_type("a C++ source", "Write it like graph_test.cpp.");
    StudentTestSettings settings{fields.require("framework", "gtest").choice<Framework>(),
                                 spec::solutions_in(source.exercise, "wrong")};
    if (settings.wrong.empty() || !fs::exists(spec::reference_path(source.exercise))) {
        source.value.fail(
            "a student's tests need a reference to pass, and wrong solutions to catch",
            fmt::format("Put them in solution/ and wrong/ of {}.",
                        source.exercise.reference_folder.native()));
    }
    if (const auto chosen = fields.find("wrong")) {
        std::vector<std::string> known;
        for (const fs::path& path : settings.wrong) known.push_back(solution_name(path));
        std::set<fs::path> kept;
        for (const spec::yaml::Value& node : chosen->one_or_more())
            kept.insert(settings.wrong[node.one_of(known)]);
        if (kept.empty())
            chosen->fail("this names no solution", "Name one, or remove the key to take all.");
        settings.wrong = {kept.begin(), kept.end()};
    }
    for (const fs::path& path : settings.wrong)
        group.cases.push_back({solution_name(path), source.value.where()});
    group.settings = std::move(settings);
}

class StudentTestsGroup final : public judge::PreparedGroup {
public:
    StudentTestsGroup(const judge::SuiteContext& suite, const Group& group)
        : judge::PreparedGroup(group),
          tools_(suite.tools),
          settings_(std::any_cast<StudentTestSettings>(group.settings)),
          package_(require_framework(tools_, settings_.framework, group.cases[0].where)),
          reference_(request_of(tools_.reference().source())) {
        for (const fs::path& path : settings_.wrong) wrong_.push_back(request_of(path));
        require_catchable(suite);
    }

    std::optional<CaseResult> decide(const judge::Solution& solution, std::size_t item,
                                     judge::CaseResults& /*others*/) const override {
        return result_for(solution, item);
    }

    CaseResult result_for(const judge::Solution& solution, std::size_t item) const {
        const SourceFile* source = source_in(solution);
        if (source == nullptr)
            return {.verdict = Verdict::ce, .message = not_handed_in({group_.student_file})};
        using Tests = std::shared_ptr<TestsOfStudent>;
        const Tests& tests =
            solution.once<Tests>({this}, [&] { return open_tests(solution, *source); });
        solution.note({.passed_limit = tests->passed_limit()});
        if (is_failure(tests->problem().verdict)) return tests->problem();

        CaseResult result{.verdict = Verdict::ac};
        if (!tests->catcher_of(wrong_[item])) {
            solution.note({.passed_limit = tests->passed_limit()});
            result.verdict = Verdict::wa;
            result.message = Message("own_tests.not_caught");
        }
        for (const ListedTest& test : tests->failing())
            result.findings.push_back(finding_on(test, *source));
        return result;
    }

    std::vector<Digest> identify(std::size_t item) const override {
        return {group_.student_file, name_of(settings_.framework),
                hash_of_sources(reference_.sources), hash_of_sources(wrong_[item].sources)};
    }

    // It would have to hold the solutions.
    judge::HandoutGroup for_handout(std::size_t /*first_number*/) const override { return {}; }

    std::vector<std::string> packages() const override {
        return package_.empty() ? std::vector<std::string>() : std::vector{package_};
    }

private:
    BuildRequest request_of(const fs::path& path) const {
        BuildRequest request =
            harness_request(judge::Solution(tools_, spec::read_solution(tools_.exercise(), path)));
        // A test could read the file that it includes, and a wrong one says so in a comment.
        for (SourceFile& file : request.sources) file.text = without_comments(file.text);
        return request;
    }

    // A solution that no test can catch would cost every student its share.
    void require_catchable(const judge::SuiteContext& suite) const {
        const judge::Solution& reference = **suite.reference;
        const SourceFile* source = source_in(reference);
        Toolchain& toolchain = toolchain_of(tools_.workshop());
        parallel_for(wrong_.size(), toolchain.workshop().jobs(), [&](std::size_t item) {
            const Digest key = store::cache_key(
                "catchable", {toolchain.compiler().identity, tools_.reference().identity(),
                              hash_of_sources(reference.files()), hash_of_parts(identify(item))});
            if (toolchain.workshop().cache().find_note(key)) return;
            const std::string name = settings_.wrong[item].filename();
            if (!find_own_warnings(toolchain, wrong_[item], {"-w"}, {}).failure_log.empty())
                throw judge::ReferenceFails(
                    group_, fmt::format("wrong/{} does not compile, so no test can catch it", name),
                    "Mend it, or leave it out with `wrong`.");
            if (const CaseResult result =
                    source == nullptr ? CaseResult() : result_for(reference, item);
                is_failure(result.verdict)) {
                throw judge::ReferenceFails(
                    group_,
                    fmt::format("the reference's own {} does not catch wrong/{}. {}",
                                group_.student_file, name, english(result.message)),
                    "Add a test that does, or leave that solution out with `wrong`.");
            }
            if (source == nullptr && passes_all_cases(suite, settings_.wrong[item])) {
                throw judge::ReferenceFails(
                    group_,
                    fmt::format("wrong/{} passes all of your cases and tests, so nothing shows "
                                "that a student's test can catch it",
                                name),
                    fmt::format(
                        "Leave it out with `wrong`, or add a {} that catches it to the reference.",
                        group_.student_file));
            }
            toolchain.workshop().cache().keep_note(key, "");
        });
    }

    // As one does whose only mistake is a leak. False where the suite has nothing to try it on.
    bool passes_all_cases(const judge::SuiteContext& suite, const fs::path& path) const {
        const judge::Solution wrong(tools_, spec::read_solution(tools_.exercise(), path));
        const std::vector<CaseIndex> cases = suite.running_cases();
        return !cases.empty() && std::ranges::all_of(cases, [&](CaseIndex index) {
            const judge::PreparedGroup& other = suite.group(index.group);
            const judge::CaseBuild built = other.build(wrong, index.item, nullptr);
            if (!built.program) return false;
            const judge::CaseRun plan = other.run_of(index.item);
            const sandbox::Run run = Program(tools_.workshop(), *built.program)
                                         .run(plan.invocation, plan.input.open_copy());
            return other.assess(run, built, index.item).verdict == Verdict::ac;
        });
    }

    const SourceFile* source_in(const judge::Solution& solution) const {
        const auto found =
            std::ranges::find(solution.files(), folded_file_name(group_.student_file),
                              [](const SourceFile& file) { return folded_file_name(file.name); });
        return found == solution.files().end() ? nullptr : &*found;
    }

    // A header that was taken for an asked one has a file of that name which only includes it. For
    // the student's tests, it leads the other way.
    void add_other_names(const judge::Solution& solution, std::vector<SourceFile>& files) const {
        for (const SourceFile& asked : harness_request(solution).sources) {
            const std::vector<Include> includes = includes_in(asked.text);
            const std::string name = fs::path(asked.name).filename();
            const auto is_asked = [&](std::string_view other) {
                return std::ranges::count(tools_.exercise().submit, folded_file_name(other),
                                          folded_file_name) > 0;
            };
            if (is_asked(name) && includes.size() == 1 && tokenize(asked.text).size() == 1 &&
                !is_asked(includes[0].name))
                files.push_back(
                    {std::string(includes[0].name), fmt::format("#include \"{}\"\n", name)});
        }
    }

    std::shared_ptr<TestsOfStudent> open_tests(const judge::Solution& solution,
                                               const SourceFile& source) const {
        solution.note_use({source});
        // The solution under test stands in for the student's own.
        std::vector<SourceFile> others = harness_request(solution).sources;
        std::erase_if(others, [&](const SourceFile& file) {
            return file.is_named || is_source_name(file.name) ||
                   std::ranges::any_of(reference_.sources, [&](const SourceFile& theirs) {
                       return folded_file_name(theirs.name) == folded_file_name(file.name);
                   });
        });
        others.insert(others.begin(), source);
        add_other_names(solution, others);
        auto tests = std::make_shared<TestsOfStudent>(tools_, settings_.framework,
                                                      with_includes(others, {source.name}),
                                                      reference_, group_.where);
        // With the student's own solution, the compiler's words can be shown.
        if (tests->problem().verdict == Verdict::ce && !tests->harness().required.empty()) {
            const HarnessBuild own = build_harness(toolchain_of(tools_.workshop()),
                                                   harness_request(solution), tests->harness());
            if (!own.program) {
                solution.note({replace_all(own.harness_log, "tests/" + source.name, source.name)});
                tests->reword_problem(Message("own_tests.not_with_own"));
            }
        }
        return tests;
    }

    // A test chooses its own name and line, and could spell the reference with them.
    static Finding finding_on(const ListedTest& test, const SourceFile& source) {
        const std::vector<Token> words = tokenize(test.name);
        const bool is_as_written =
            words.size() <= 20 &&
            std::ranges::all_of(words,
                                [&](const Token& word) {
                                    return contains(source.text, word.text) || word.text == "." ||
                                           word.text == "/";
                                }) &&
            (contains(source.text, test.name) || words.size() <= 7);
        const bool is_in_source = test.where.file == std::string(tests_prefix) + source.name;
        Finding finding = finding_at(FindingKind::failed_assertion,
                                     {source.name, is_in_source ? test.where.line : 0}, {source});
        finding.message =
            is_as_written ? Message("own_tests.wrong_test", {{"test", printable_line(test.name)}})
                          : Message("own_tests.some_wrong_test");
        finding.hint = Message("hint.unpromised");
        return finding;
    }

    const judge::AuthorTools& tools_;
    StudentTestSettings settings_;
    std::string package_;
    BuildRequest reference_;
    std::vector<BuildRequest> wrong_;  // By case.
};

}  // namespace

const judge::GroupKind* student_tests_kind() {
    static const judge::GroupKind kind{{"student_tests", CaseStyle::reviews, read_student_tests},
                                       judge::prepare_as<StudentTestsGroup>};
    return &kind;
}

}  // namespace grader::cpp
