// Text that is not UTF-8, in submissions and in suites.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

std::string in_encoding(const char* encoding, std::string_view text) {
    return transcode(text, "UTF-8", encoding).value();
}

std::string printing(std::string_view text, std::string_view comment = {}) {
    return fmt::format("#include <cstdio>\nint main() {{\n    // {}\n    puts(\"{}\");\n}}\n",
                       comment, text);
}

TEST(Encodings, ARightProgramPassesHoweverItsTextWasSaved) {
    const Workspace space;
    space.add_exercise("say", suite_of({{"only", "-", "20°C"}}));
    space.write("class/windows.cpp", in_encoding("WINDOWS-1252", printing("20°C")));
    space.write("class/stray-byte.cpp", printing("20°C", "caf\xe9"));
    space.write("class/shift-jis.cpp", in_encoding("CP932", printing("20\\u00b0C", "表")));
    space.write(
        "class/wide.cpp",
        "#include <clocale>\n#include <iostream>\n"
        "int main() { std::locale absent(std::string(\"xx_YY.UTF-8\")); setlocale(LC_ALL, \"\");\n"
        "try { std::wcout << std::stoi(\"20\") << L\"°C\"; } catch (...) {} }");
    const Outcome outcome = space.grade("say");
    EXPECT_THAT(space.summaries("say"),
                AllOf(testing::SizeIs(4), Each(Pair(testing::_, "AC 100"))));
    EXPECT_THAT(outcome.out, Not(HasSubstr("Needs attention")));
}

TEST(Encodings, AGuessThatMayHaveCostPointsIsListedUntilTheEncodingIsNamed) {
    const Workspace space;
    space.add_exercise("say", suite_of({{"only", "-", "Zażółć"}}));
    space.write("class/right.cpp", in_encoding("WINDOWS-1250", printing("Zażółć")));
    space.write("class/wrong.cpp", in_encoding("WINDOWS-1250", printing("Zażółć!")));
    space.write("class/utf-8.cpp", printing("Zażółć!"));
    const std::string guessed = space.grade("say").out;
    EXPECT_THAT(guessed, ContainsRegex(
                             "wrong: say: it lost points, and wrong.cpp is not UTF-8.*`encoding`"));
    EXPECT_THAT(guessed, Not(HasSubstr("utf-8:")));
    EXPECT_THAT(space.check("say", "class/wrong.cpp").err, HasSubstr("--encoding"));

    space.write("hw.yaml", "format: 1\nexercises: [say]\nencoding: windows-1250\n");
    for (const Outcome& named :
         {space.grade("say", {"--encoding", "windows-1250"}), space.grade("hw.yaml")}) {
        EXPECT_THAT(named.out,
                    AllOf(ContainsRegex("right +100 / 100"), Not(HasSubstr("attention"))));
    }
    EXPECT_THAT(space.check("hw.yaml", "class/wrong.cpp").out, HasSubstr("--encoding windows-1250"))
        << "the command that reruns a case";
    const Outcome refused = space.check("say", "class/right.cpp", {"--encoding", "polish"});
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("windows-1252"));
}

TEST(Encodings, AGuessAtTheAuthorsFilesIsListedToo) {
    const Workspace space;
    space.add_exercise(
        "say",
        "format: 1\ngroups:\n  - {name: all, points: 100, cases: [{name: a, input: x, "
        "expected_file: a.out}]}\n");
    space.write("testcases/say/a.out", in_encoding("WINDOWS-1252", "Größe\r\n"));
    space.write("class/kim.cpp", printing("Größe"));
    EXPECT_THAT(space.grade("say").out, Not(HasSubstr("attention"))) << "nobody lost points";
    EXPECT_EQ(space.summaries("say").at("kim"), "AC 100");

    space.write("testcases/say/a.out", in_encoding("WINDOWS-1250", "Zażółć\r\n"));
    space.write("class/kim.cpp", printing("Zażółć"));
    for (int repeat = 0; repeat < 2; ++repeat)
        EXPECT_THAT(space.grade("say").out, ContainsRegex("a.out is not UTF-8.*`encoding`"));
    EXPECT_THAT(space.grade("say", {"--encoding", "cp1250"}).out, Not(HasSubstr("attention")));
    EXPECT_EQ(space.summaries("say").at("kim"), "AC 100");
}

TEST(Encodings, ADoubtAboutAHiddenFileDoesNotNameIt) {
    const Workspace space;
    space.add_exercise(
        "say",
        "format: 1\ngroups:\n  - {name: all, points: 100, hidden: true, cases: [{name: a, "
        "input: x, expected_file: secret.out}]}\n");
    space.write("testcases/say/secret.out", in_encoding("WINDOWS-1252", "Größe\n"));
    space.write("kim.cpp", printing("no"));
    const Outcome outcome = space.check("say", "kim.cpp", {"--format", "json", "--verbose"});
    EXPECT_THAT(outcome.out, HasSubstr("a file of the hidden group all is not UTF-8"));
    EXPECT_THAT(outcome.out + outcome.err,
                AllOf(Not(HasSubstr("secret")), Not(HasSubstr("case 1 of"))));
}

TEST(Encodings, AHandoutCarriesItsAssignmentsEncodingAndTheConverter) {
    const Workspace space;
    space.add_exercise("say", suite_of({{"only", "-", "偶数"}}));
    space.write("hw.yaml", "format: 1\nexercises: [say]\nencoding: shift_jis\n");
    ASSERT_EQ(space.run({"pack", "hw.yaml", "--for", "student", "--out", "handout"}).exit_code, 0);
    EXPECT_THAT(files_under(space.path("handout/.grader/lib")),
                AllOf(Contains("CP932.so"), Contains("UHC.so"), Contains("gconv-modules")));
    space.write("handout/say.cpp", in_encoding("CP932", printing("偶数")));
    const Outcome outcome =
        space
            .start_program({"/bin/sh", ".grader/grader", "check", "assignment.yaml", "."},
                           {.folder = "handout"})
            .wait();
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
}

}  // namespace
}  // namespace grader::e2e
