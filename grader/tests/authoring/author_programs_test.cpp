// Generators, validators and checkers, working and broken.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

constexpr std::string_view plain_echo = R"(#include <cstdio>
int main() { for (int c; (c = getchar()) != EOF;) putchar(c); }
)";

class AuthorPrograms : public testing::Test {
protected:
    AuthorPrograms() {
        space.write("reference/echo/solution.cpp", plain_echo);
        space.write("echo.cpp", plain_echo);
    }

    /// One case, on line 6, that is drawn from `kind`. No echo matches its answer.
    void use_kind(const std::string& kind, const std::string& seed = "s") const {
        space.write("reference/echo/solution.cpp",
                    "#include <cstdio>\nint main() { puts(\"x\"); }\n");
        space.add_exercise("echo",
                           fmt::format("format: 1\nseed: {}\ngroups:\n- name: all\n"
                                       "  points: 100\n"
                                       "  cases: [{{name: one, generate: {}, expected: x}}]\n",
                                       seed, kind));
    }

    /// `kinds` is the inside of the list that grader::generate takes.
    void write_generator(const std::string& kinds) const {
        space.write("testcases/echo/generator.cpp",
                    "#include <time.h>\n#include \"grader.hpp\"\n"
                    "using R = grader::Random&; using O = grader::Output&;\n"
                    "int main(int argc, char** argv) { return grader::generate(argc, argv, {" +
                        kinds + "}); }\n");
    }

    std::string generated_input(const Args& options = {}) const {
        return cases_of(
            space.result("echo", "echo.cpp", options))["one"]["evidence"]["input"]["text"];
    }

    void expect_bad_input(const Args& words, const Args& options = {}) const {
        const Outcome outcome = space.check("echo", "echo.cpp", options);
        EXPECT_EQ(outcome.exit_code, 2) << outcome;
        for (const std::string& word : words) EXPECT_THAT(outcome.err, HasSubstr(word));
    }

    void use_checker(const std::string& options, const std::vector<Row>& rows) const {
        space.add_exercise("echo", suite_of(rows), "compare: {mode: checker, " + options + "}");
    }

    Workspace space;
};

TEST_F(AuthorPrograms, GeneratedInputsAreTheSameEverywhereUntilTheSeedChanges) {
    write_generator(R"({"draws", [](R random, O out) {
        out << random.between(1, 1000000) << ' ' << random.between(-5LL, 1LL << 60);
        std::vector<int> order = {1, 2, 3, 4, 5};
        random.shuffle(order);
        out << ' ' << random.pick({'a', 'b', 'c'}) << ' ' << int(random.chance(50)) << '\n';
        out.row(order);
    }})");
    use_kind("draws");
    EXPECT_EQ(generated_input(), "664869 844096080541454013 c 1\n2 1 3 5 4\n");
    use_kind("draws", "private");
    EXPECT_EQ(generated_input(), "123948 1132581214004419087 c 1\n2 5 3 4 1\n");
}

TEST_F(AuthorPrograms, AGeneratorRunsOnceUntilItChanges) {
    const std::string kind = R"({"clock", [](R, O out) {
        timespec now; clock_gettime(CLOCK_REALTIME, &now); out << now.tv_sec << now.tv_nsec; }})";
    write_generator(kind);
    use_kind("clock");
    const std::string first = generated_input();
    EXPECT_EQ(generated_input(), first);
    write_generator(kind + ",");
    EXPECT_NE(generated_input(), first);
}

TEST_F(AuthorPrograms, AGeneratorIsConfined) {
    if (!has_landlock() && !is_root()) GTEST_SKIP() << "needs Landlock or root";
    write_generator(fmt::format(R"({{"files", [](R, O out) {{
        out << (std::fopen("{}", "r") ? "read" : "unread") << ' ';
        out << (std::fopen("{}", "w") ? "written" : "unwritten"); }}}})",
                                space.path("echo.cpp").native(), space.path("left.txt").native()));
    use_kind("files");
    EXPECT_EQ(generated_input(), "unread unwritten\n");
}

TEST_F(AuthorPrograms, ABrokenGeneratorIsBlamedAtTheCase) {
    write_generator(R"({"crash", [](R, O) { std::abort(); }}, {"silent", [](R, O) {}},
        {"range", [](R random, O out) { out << random.between(2, 1); }},
        {"hang", [](R, O) { for (volatile int spin = 0;;) spin = 1; }})");
    for (const auto& [kind, cause] :
         std::map<std::string, std::string>{{"crash", "abort"},
                                            {"silent", "wrote nothing"},
                                            {"range", "between(2, 1) is empty"},
                                            {"absent", "there is no kind absent"}}) {
        use_kind(kind);
        expect_bad_input({"cases.yaml:6:", "generator.cpp", cause});
    }
    use_kind("hang");
    expect_bad_input({"cases.yaml:6:", "generator.cpp", "time"}, {"--time-scale", "0.04"});

    space.write("testcases/echo/generator.cpp", "int main() {\n    return missing;\n}\n");
    expect_bad_input({"generator.cpp:2:12: error", "does not compile"});
}

TEST_F(AuthorPrograms, NobodyIsGradedOnAGeneratedInputThatIsNotValid) {
    write_generator(R"({"any", [](R, O out) { out << 7; }})");
    use_kind("any");
    const fs::path validator = "testcases/echo/validator.cpp";
    space.write(validator,
                "#include <cstdio>\nint main() { fputs(\"too large\", stderr); return 43; }");
    expect_bad_input({"cases.yaml:6:", "the generated input is not valid: too large"});
    space.write(validator, "int main() {}");
    expect_bad_input({"cases.yaml:6:", "validator.cpp", "code 0"});
    space.write(validator, "int main() { __builtin_trap(); }");
    expect_bad_input({"cases.yaml:6:", "validator.cpp"});
    space.write(validator, "int main() { return 42; }");
    EXPECT_EQ(generated_input(), "7\n");
}

TEST_F(AuthorPrograms, TheGuidesCheckerTakesAnyRightAnswer) {
    const std::string guide = read_file(GRADER_SOURCE_DIR "/docs/start/authoring.md");
    const std::size_t start = guide.find("#include", guide.find("## Checkers"));
    space.write("testcases/echo/checker.cpp",
                guide.substr(start, guide.find("```", start) - start));
    use_checker("protocol: grader", {{"other", "12\n3", "2"},
                                     {"wrong", "12\n5", "2"},
                                     {"word", "12\nx", "2"},
                                     {"more", "12\n3 3", "2"},
                                     {"none", "12", "2"}});
    space.write("rest.cpp", replace_all(plain_echo, "for (", "scanf(\"%*d\"); for ("));
    const Json result = space.result("echo", "rest.cpp");
    EXPECT_EQ(verdicts_of(result["groups"][0]), "AC WA WA WA WA");
    EXPECT_THAT(text_of(cases_of(result)["wrong"], "message"), HasSubstr("it does not divide N"));
}

// It tells what it found in each place, and then does as the input says.
constexpr std::string_view obedient_checker = R"(#include <cstdio>
#include <cstdlib>
#include <cstring>
int main(int argc, char** argv) {
    const bool kattis = !strcmp(argv[argc - 1], "kattis"), testlib = !strcmp(argv[argc - 1], "testlib");
    char input[99] = "", answer[99] = "", output[99] = "", feedback[999];
    fscanf(fopen(argv[1], "r"), "%s", input);
    fscanf(fopen(argv[testlib ? 3 : 2], "r"), "%s", answer);
    fscanf(kattis ? stdin : fopen(argv[testlib ? 2 : 3], "r"), "%*s %s", output);
    sprintf(feedback, "%sjudgemessage.txt", argv[3]);
    fprintf(kattis ? fopen(feedback, "w") : stderr, "saw %s and %s", answer, output);
    if (!strcmp(input, "crash")) abort();
    for (volatile bool hangs = !strcmp(input, "hang"); hangs;) continue;
    return atoi(input);
}
)";

struct ProtocolCodes {
    std::string name;
    std::string right;
    std::string wrong;
    Args unknown;
};

TEST_F(AuthorPrograms, ACheckerSpeaksItsProtocolOrNothingIsGraded) {
    space.write("testcases/echo/checker.cpp", obedient_checker);
    for (const ProtocolCodes& protocol : {ProtocolCodes{"grader", "42", "43", {"0", "1", "crash"}},
                                          {"testlib", "0", "1", {"3", "42", "crash"}},
                                          {"kattis", "42", "43", {"0", "1", "crash"}}}) {
        SCOPED_TRACE(protocol.name);
        const std::string options = fmt::format("protocol: {0}, args: [{0}]", protocol.name);
        use_checker(options, {{"right", protocol.right + " echoed", "key"},
                              {"wrong", protocol.wrong + " echoed", "key"}});
        const Json result = space.result("echo", "echo.cpp");
        EXPECT_EQ(verdicts_of(result["groups"][0]), "AC WA");
        EXPECT_THAT(text_of(cases_of(result)["wrong"], "message"), HasSubstr("saw key and echoed"));
        for (const std::string& order : protocol.unknown) {
            use_checker(options, {{"one", order, order}});
            EXPECT_EQ(summary_of(space.result("echo", "echo.cpp")), "not_graded checker") << order;
        }
    }

    use_checker("protocol: grader", {{"one", "hang", "secret-answer"}});
    const Outcome hung =
        space.check("echo", "echo.cpp", {"--time-scale", "0.1", "--format", "json"});
    EXPECT_EQ(hung.exit_code, 3) << hung;
    EXPECT_EQ(summary_of(hung.json()), "not_graded checker");
    EXPECT_THAT(hung.out + hung.err, Not(HasSubstr("secret-answer")));
}

}  // namespace
}  // namespace grader::e2e
