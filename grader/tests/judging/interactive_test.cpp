// Interactive exercises: who failed first, whose time it is, and each protocol.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

constexpr std::string_view includes =
    "#include <fcntl.h>\n#include <unistd.h>\n#include <cstdio>\n#include <cstdlib>\n#include "
    "<ctime>\n";

std::string program_of(std::string_view body) {
    return fmt::format("{}int main(int argc, char** argv) {{ int n = 0; {} }}\n", includes, body);
}

// The interactor says its input's number, and wants it back doubled.
constexpr std::string_view doubling = R"(#include "grader.hpp"
int main(int argc, char** argv) {
    return grader::interact(argc, argv, [](grader::Tokens& input, grader::StudentProgram& program) {
        const int n = input.integer(1, 99999, "N");
        program << n << '\n';
        const int said = program.integer(0, 999999, "the double");
        if (said == n) grader::give_score(0.25, "that is half of it");
        if (said != 2 * n) grader::reject("that is not the double");
    });
})";

constexpr std::string_view hears = "scanf(\"%d\", &n);";
constexpr std::string_view answers = "scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); fflush(stdout);";
constexpr std::string_view errs = "puts(\"1\"); fflush(stdout);";
constexpr std::string_view spins = "for (volatile int i = 0;;) i = 1;";

void add_talk(const Workspace& space, std::string_view interactor, std::string_view options = "",
              std::string_view limits = "time: 200ms, output: 1MiB") {
    space.add_exercise(
        "talk",
        "format: 1\ngroups: [{name: all, points: 100, cases: [{name: one, input: '21'}]}]\n",
        fmt::format("limits: {{{}}}\ncompare: {{mode: interactive{}}}", limits, options));
    space.write("testcases/talk/interactor.cpp", interactor);
}

Json result_of(const Workspace& space, std::string_view first, std::string_view then = "") {
    space.write("a.cpp", program_of(fmt::format("{} {}", first, then)));
    return space.result("talk", "a.cpp", {"--jobs", "1"});
}

std::string outcome_of(const Workspace& space, std::string_view first, std::string_view then = "") {
    return summary_of(result_of(space, first, then));
}

TEST(Interactive, WhicheverSideFailsFirstDecides) {
    const Workspace space;
    add_talk(space, doubling);
    EXPECT_EQ(outcome_of(space, answers), "AC 100");
    EXPECT_EQ(outcome_of(space, answers, "while (getchar() != EOF) {}"), "AC 100");
    EXPECT_EQ(
        outcome_of(space, answers, "fcntl(0, F_SETFL, O_NONBLOCK); while (read(0, &n, 1) != 0) {}"),
        "AC 100");
    EXPECT_EQ(outcome_of(space, errs, spins), "WA 0");
    EXPECT_EQ(outcome_of(space, errs, "abort();"), "WA 0");
    EXPECT_EQ(outcome_of(space, hears), "WA 0");
    EXPECT_EQ(outcome_of(space, hears, "abort();"), "RE 0");
    EXPECT_EQ(outcome_of(space, "fclose(stdout); usleep(100000); abort();"), "RE 0");
    EXPECT_EQ(outcome_of(space, hears, spins), "TLE 0");
    EXPECT_EQ(outcome_of(space, answers, "return 1;"), "RE 0");
    EXPECT_EQ(outcome_of(space, answers, spins), "TLE 0");
    EXPECT_EQ(outcome_of(space, answers, "puts(\"more\");"), "WA 0");
    EXPECT_EQ(outcome_of(space, hears, "for (;;) putchar(' ');"), "OLE 0");
    EXPECT_EQ(outcome_of(space, hears, "printf(\"%d\\n\", n);"), "WA 25");
    EXPECT_EQ(outcome_of(space, hears, "printf(\"%d\\n\", n); fflush(stdout); abort();"), "RE 0");
}

TEST(Interactive, ADeadlockEndsAtOnceAndSleepIsNone) {
    for (const Host& host : {Host{}, Host{.ordinary_user = true}}) {
        const Workspace space(host);
        add_talk(space, doubling, "", "time: 5s");
        const Json stuck =
            cases_of(result_of(space, hears, "printf(\"42\\n\"); scanf(\"%d\", &n);")).at("one");
        EXPECT_EQ(stuck["verdict"], "TLE");
        EXPECT_THAT(text_of(stuck, "message"),
                    AllOf(HasSubstr("each waiting for the other"), HasSubstr("flush")));
        EXPECT_EQ(outcome_of(space, "usleep(300000);", answers), "AC 100");
    }
}

TEST(Interactive, TheInteractorsTimeIsNotTheStudents) {
    const Workspace space;
    // Either wait alone is past the program's limit on sleep, which is 1.15 s.
    add_talk(space,
             program_of("while (clock() < 13 * CLOCKS_PER_SEC / 10) {} usleep(1300000); "
                        "puts(\"21\"); fflush(stdout);"
                        "return scanf(\"%d\", &n) == 1 && n == 42 ? 42 : 43;"),
             "", "time: 50ms");
    EXPECT_EQ(outcome_of(space, answers), "AC 100");
    add_talk(space,
             "#include <poll.h>\n" + program_of("poll(nullptr, 0, 1300); puts(\"21\"); return 42;"),
             "", "time: 50ms");
    EXPECT_EQ(outcome_of(space, answers), "AC 100");
    // The same call may be a wait for a program that did not flush.
    add_talk(
        space,
        "#include <poll.h>\n" + program_of("pollfd in{0, POLLIN}; poll(&in, 1, -1); return 43;"),
        ", time: 200ms");
    EXPECT_EQ(outcome_of(space, hears), "TLE 0");
    add_talk(space, doubling, "", "time: 50ms");
    EXPECT_EQ(outcome_of(space, "sleep(30);", answers), "TLE 0");
}

TEST(Interactive, ABrokenInteractorGivesNoScore) {
    const Workspace space;
    const std::map<std::string, std::string> causes = {
        {"abort();", "aborted"},
        {"return 0;", "exited with code 0"},
        {std::string(spins), "CPU time"},
        {"sleep(30);", "asleep"},
        {"static char block[1 << 20]; for (;;) write(1, block, sizeof block);", "wrote more than"},
        {"fputs(\"1.5\", fopen(\"score_multiplier.txt\", \"w\")); return 42;", "`1.5`"}};
    for (const auto& [body, cause] : causes) {
        add_talk(space, program_of(body), cause == "wrote more than" ? "" : ", time: 100ms");
        const Json result = result_of(space, cause == "wrote more than" ? "" : answers);
        EXPECT_EQ(summary_of(result), "not_graded checker") << body;
        EXPECT_THAT(text_of(result, "message"),
                    AllOf(HasSubstr("interactor.cpp"), HasSubstr(cause)));
    }
    // Its timer wakes it again and again, but not to read.
    add_talk(space, "#include <poll.h>\n" + program_of("while (++n < 600) poll(nullptr, 0, 50);"),
             ", time: 200ms");
    EXPECT_EQ(outcome_of(space, answers), "not_graded checker");
    // With a thread on each side, nothing shows who waits for whom.
    const auto in_thread = [](std::string_view body) {
        return "#include <thread>\n" +
               program_of(fmt::format("std::thread([&] {{ {} }}).join();", body));
    };
    add_talk(space, in_thread("while (++n < 300000) usleep(50);"), ", time: 200ms");
    space.write("a.cpp", in_thread(answers));
    EXPECT_EQ(summary_of(space.result("talk", "a.cpp")), "not_graded checker");
    // One that cannot cope with the end of its input never meets that of a program that crashed.
    add_talk(space, program_of("if (scanf(\"%d\", &n) != 1) abort(); return 42;"));
    EXPECT_EQ(outcome_of(space, "abort();"), "RE 0");
}

TEST(Interactive, AStoredVerdictDoesNotOutliveTheInteractorsTimeLimit) {
    const Workspace space;
    const std::string slow = program_of(
        "while (clock() < CLOCKS_PER_SEC / 2) {} puts(\"21\"); fflush(stdout); return 42;");
    add_talk(space, slow, ", time: 20s");
    EXPECT_EQ(outcome_of(space, hears), "AC 100");
    add_talk(space, slow, ", time: 50ms");
    EXPECT_EQ(outcome_of(space, hears), "not_graded checker");
}

TEST(Interactive, AFailedPublicCaseShowsTheConversationAndAHiddenOneNothing) {
    const Workspace space;
    add_talk(space, doubling);
    space.write(
        "testcases/talk/cases.yaml",
        "format: 1\ngroups:\n  - {name: open, points: 1, cases: [{name: one, input: '21'}]}\n"
        "  - {name: shut, points: 1, hidden: true, cases: [{name: two, input: '31337'}]}\n");
    space.write("a.cpp", program_of(std::string(hears) + "printf(\"%d \\33[2J\\n\", n + 1);"));
    for (const char* format : {"text", "json", "junit", "gradescope"}) {
        EXPECT_THAT(space.check("talk", "a.cpp", {"--format", format}).out,
                    AllOf(ContainsRegex("(<|&lt;) 21"), ContainsRegex("(>|&gt;) 22"),
                          HasSubstr("not the double"), Not(ContainsRegex("3133|\33"))))
            << format;
    }
}

TEST(Interactive, TheProgramCannotReadTheInteractorsFiles) {
    const Workspace space;
    add_talk(space, program_of("fscanf(fopen(argv[1], \"r\"), \"%d\", &n); int said; return "
                               "scanf(\"%d\", &said) == 1 && said == n ? 42 : 43;"));
    EXPECT_EQ(outcome_of(space, "puts(\"21\");"), "AC 100");
    space.write(
        "a.cpp",
        "#include <glob.h>\n" +
            program_of("glob_t found{}; glob(\"../*/input\", 0, nullptr, &found);"
                       "FILE* file = fopen(found.gl_pathc > 0 ? found.gl_pathv[0] : \"input\", "
                       "\"r\"); if (file) fscanf(file, \"%d\", &n); printf(\"%d\\n\", n);"));
    const Json result = space.result("talk", "a.cpp");
    if (result["record"]["containment"] == "limits")
        GTEST_SKIP() << "this machine confines no files";
    EXPECT_EQ(summary_of(result), "WA 0");
}

TEST(Interactive, KattisGetsAFeedbackFolderAndTestlibAChecker) {
    const Workspace space;
    add_talk(space, "#include <fstream>\n#include <iostream>\n" + program_of(R"(
        std::ifstream(argv[1]) >> n;
        std::cout << n << std::endl;
        int said = 0;
        std::cin >> said;
        std::ofstream(argv[3] + std::string("judgemessage.txt")) << "wanted " << 2 * n;
        return said == 2 * n && argv[4] == std::string("strict") ? 42 : 43;)"),
             ", protocol: kattis, args: [strict]");
    EXPECT_EQ(outcome_of(space, answers), "AC 100");
    EXPECT_THAT(text_of(cases_of(result_of(space, errs)).at("one"), "message"),
                HasSubstr("wanted 42"));
    EXPECT_THAT(space.check("talk", "a.cpp").out, Not(HasSubstr("wanted")));

    // The interactor passes on what it heard, and the checker holds that to what the reference
    // said.
    add_talk(
        space,
        program_of(
            "fscanf(fopen(argv[1], \"r\"), \"%d\", &n); printf(\"%d\\n\", n); fflush(stdout);"
            "if (scanf(\"%d\", &n) != 1) return 2; fprintf(fopen(argv[2], \"w\"), \"%d\", n);"),
        ", protocol: testlib");
    space.write("testcases/talk/checker.cpp",
                program_of("int right = -1; fscanf(fopen(argv[2], \"r\"), \"%d\", &n);"
                           "fscanf(fopen(argv[3], \"r\"), \"%d\", &right); return n != right;"));
    EXPECT_THAT(space.check("talk", "a.cpp").err, HasSubstr("no reference to compute one"));
    space.write("reference/talk/solution.cpp", program_of(answers));
    EXPECT_EQ(outcome_of(space, answers), "AC 100");
    EXPECT_EQ(outcome_of(space, errs), "WA 0");
    EXPECT_EQ(outcome_of(space, hears), "WA 0");
}

TEST(Interactive, OfAnInteractorAndACheckerEitherMayScoreAndTheLowerCounts) {
    const Workspace space;
    const auto outcome = [&](const std::string& interactor, const std::string& checker) {
        const auto ending_in = [](const std::string& score) {
            return program_of(
                score.empty() ? "" : fmt::format("fputs(\"points {}\", stderr); return 7;", score));
        };
        add_talk(space, ending_in(interactor), ", protocol: testlib, needs_score: true");
        space.write("testcases/talk/checker.cpp", ending_in(checker));
        space.write("reference/talk/solution.cpp", program_of(""));
        return outcome_of(space, "");
    };
    EXPECT_EQ(outcome("", "1"), "AC 100");
    EXPECT_EQ(outcome("0.5", ""), "WA 50");
    EXPECT_EQ(outcome("0.5", "1"), "WA 50");
    EXPECT_EQ(outcome("0.5", "0"), "WA 0");
    EXPECT_EQ(outcome("", ""), "not_graded checker");
}

TEST(Interactive, APartialResultOfTestlibIsNoRejectionWhateverItsExitCode) {
    const Workspace space;
    for (const auto& [score, outcome] :
         std::map<int, std::string>{{4, "WA 0.4"}, {207, "WA 20.7"}}) {
        add_talk(space,
                 program_of(fmt::format(
                     "fputs(\"partially correct ({0}) \", stderr); return PC_BASE_EXIT_CODE + {0};",
                     score)),
                 ", protocol: testlib");
        space.write("testcases/talk/cases.yaml",
                    replace_all(space.read("testcases/talk/cases.yaml"),
                                "points:", "out_of: 1000, points:"));
        EXPECT_EQ(outcome_of(space, hears), outcome);
        EXPECT_EQ(outcome_of(space, hears, "usleep(50000); abort();"), "RE 0");
    }
}

TEST(Interactive, TheTemplateIsSoundAndItsHandoutHasNoHiddenCase) {
    const Workspace space;
    ASSERT_EQ(space.run({"new", "guess", "--style", "interactive"}).exit_code, 0);
    const Outcome verified = space.run({"verify", "guess", "--strict"});
    EXPECT_EQ(verified.exit_code, 0) << verified;
    const Outcome explained = space.run({"check", "guess", "reference/guess/wrong/one-by-one.cpp"});
    EXPECT_THAT(explained.out, AllOf(HasSubstr("A small input that fails"), HasSubstr("> 30"),
                                     Not(HasSubstr("1000000000"))));
    const Outcome packed = space.run({"pack", "guess", "--for", "github", "--out", "handout"});
    EXPECT_THAT(packed.err, HasSubstr("students can read the interactor"));
    EXPECT_THAT(files_under(space.path("handout/testcases/guess")),
                UnorderedElementsAre("cases.yaml", "interactor.cpp", "1.in", "1.ans"));
    EXPECT_EQ(
        summary_of(space.result("guess", "reference/guess/solution.cpp", {"--course", "handout"})),
        "AC 20");
}

}  // namespace
}  // namespace grader::e2e
