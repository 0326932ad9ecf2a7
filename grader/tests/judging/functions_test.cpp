// Function-style exercises, whose driver comes from the signature.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

/// A suite from the `args: ..., expected: ...` of each case.
std::string suite_of_calls(const Args& calls) {
    std::string yaml = "format: 1\ngroups:\n  - name: all\n    points: 100\n    cases:\n";
    for (std::size_t i = 0; i < calls.size(); ++i) {
        yaml += fmt::format("      - {{name: call-{}, {}}}\n", i + 1, calls[i]);
    }
    return yaml;
}

std::string verdicts_of_calls(const std::string& signature, std::string_view source,
                              const Args& calls) {
    const Workspace space;
    space.add_exercise("call", suite_of_calls(calls), "function: " + signature);
    space.write("kim.cpp", source);
    const Json result = space.result("call", "kim.cpp");
    EXPECT_NE(result.at("verdict"), "CE") << text_of(result, "compile_log");
    return verdicts_of(result.at("groups").at(0));
}

TEST(Functions, EveryScalarTypeArrivesAndAStringReturnsExactly) {
    const std::string verdicts = verdicts_of_calls(
        "string show(int i, long long l, double d, bool b, char c, string s)",
        R"(#include <cstdio>
#include <string>
std::string show(int i, long long l, double d, bool b, char c, std::string s) {
    char text[99];
    snprintf(text, sizeof text, "%d %lld %.17g %d %d:", i, l, d, b, c);
    return text + s;
})",
        {R"(args: [-2147483648, -9223372036854775808, 0.1, true, x, no],
            expected: "-2147483648 -9223372036854775808 0.10000000000000001 1 120:no")",
         R"(args: [0, 0, -2, false, " ", ""], expected: "0 0 -2 0 32:")",
         R"(args: [0, 0, 0, false, '"', "a\"\\\n\t, ]한"], expected: "0 0 0 0 34:a\"\\\n\t, ]한")",
         R"(args: [0, 0, 0, false, x, null], expected: "0 0 0 0 120:null")",
         R"(args: [0, 0, 0, false, x, "a  b"], expected: "0 0 0 0 120:a b")"});
    EXPECT_EQ(verdicts, "AC AC AC AC WA");
}

TEST(Functions, NestedVectorsKeepTheirShape) {
    const std::string verdicts = verdicts_of_calls(
        "vector<vector<int>> keep(const vector<vector<int>>& rows, vector<bool>& wanted)",
        R"(#include <vector>
using namespace std;
vector<vector<int>> keep(const vector<vector<int>>& rows, vector<bool>& wanted) {
    vector<vector<int>> kept;
    for (size_t i = 0; i < rows.size(); ++i) if (wanted[i]) kept.push_back(rows[i]);
    return kept;
})",
        {"args: [[[1, 2], [3], []], [true, false, true]], expected: [[1, 2], []]",
         "args: [[], []], expected: []",
         "args: [[[1, 2], [3]], [true, true]], expected: [[1], [2, 3]]",
         "args: [[[]], [true]], expected: []"});
    EXPECT_EQ(verdicts, "AC AC WA WA");
}

TEST(Functions, EveryScalarTypeReturns) {
    const std::vector<std::array<std::string, 3>> types{
        {"long long", "9007199254740993", "9007199254740992"},
        {"double", "0.1", "0.2"},
        {"bool", "true", "false"},
        {"char", "' '", "x"}};
    for (const auto& [type, value, other] : types) {
        const std::string signature = fmt::format("{0} same({0} x)", type);
        EXPECT_EQ(verdicts_of_calls(signature, signature + " { return x; }\n",
                                    {fmt::format("args: [{0}], expected: {0}", value),
                                     fmt::format("args: [{}], expected: {}", value, other)}),
                  "AC WA")
            << type;
    }
}

TEST(Functions, HabitsOfRealSolutionsCostNothing) {
    const Workspace space;
    space.add_exercise("length",
                       suite_of_calls({"args: [abc], expected: 3", "args: [hello], expected: 5"}),
                       "function: int solution(string word)");
    const std::map<std::string, std::string> habits{
        {"by-const-reference", "int solution(const string& w) { return w.size(); }"},
        {"by-reference", "int solution(string& w) { return w.size(); }"},
        {"leftover-main", R"(int solution(string w) { return w.size(); }
                             int main() { printf("%d\n", solution("x")); })"},
        {"prints", R"(int solution(string w) { puts("7"); fflush(stdout); return w.size(); })"},
        {"keeps-state", "int total; int solution(string w) { return total += w.size(); }"},
        {"library-names",
         "int visit, map, vector; int solution(string w) { return map = w.size(); }"},
    };
    for (const auto& [habit, source] : habits) {
        space.write("class/" + habit + ".cpp",
                    "#include <cstdio>\n#include <string>\nusing namespace std;\n" + source);
    }
    EXPECT_EQ(space.grade("length").exit_code, 0);
    const auto results = space.results("length");
    EXPECT_EQ(results.size(), habits.size());
    for (const auto& [habit, result] : results) {
        EXPECT_EQ(summary_of(result), "AC 100") << habit << text_of(result, "compile_log");
        EXPECT_THAT(text_of(result, "compile_log"), Not(HasSubstr("return"))) << habit;
    }
}

TEST(Functions, OnlyTheReturnedValueCounts) {
    const std::string verdicts =
        verdicts_of_calls("int solution(int way)", R"(#include <cstdio>
#include <cstdlib>
int solution(int way) {
    puts("7");
    if (way == 1) exit(0);
    if (way == 2) abort();
    return way;
})",
                          {"args: [7], expected: 7", "args: [0], expected: 7",
                           "args: [1], expected: 7", "args: [2], expected: 7"});
    EXPECT_EQ(verdicts, "AC WA WA RE");
}

TEST(Functions, AnotherSignatureIsACompileErrorThatShowsTheRightOne) {
    const Workspace space;
    space.add_exercise("twice", suite_of_calls({"args: [2], expected: 4"}),
                       "function: int solution(int number)");
    for (const char* source :
         {"int solve(int n) { return 2 * n; }", "int solution(int n, int m) { return n + m; }"}) {
        space.write("kim.cpp", source);
        EXPECT_EQ(summary_of(space.result("twice", "kim.cpp")), "CE 0") << source;
        EXPECT_THAT(space.check("twice", "kim.cpp").out, HasSubstr("int solution(int number)"));
    }
}

TEST(Functions, TheDriverReadsWhateverTheGraderAcceptsInADataFile) {
    const Workspace space;
    space.add_exercise("size", suite_of_calls({"input_file: odd.in, expected: 3"}),
                       "function: int solution(vector<string> words)");
    space.write("testcases/size/odd.in", std::string("[\"xy\",\f\"a\0b\"]\n", 14));
    space.write("kim.cpp",
                "#include <string>\n#include <vector>\n"
                "int solution(std::vector<std::string> words) { return words[1].size(); }");
    EXPECT_EQ(summary_of(space.result("size", "kim.cpp")), "AC 100");
}

TEST(Functions, TheReferenceAnswersACall) {
    const Workspace space;
    space.add_exercise("twice", suite_of_calls({"args: [2]", "args: [3]"}),
                       "function: int solution(int number)");
    space.write("reference/twice/solution.cpp", "int solution(int n) { return 2 * n; }\n");
    space.write("kim.cpp", "int solution(int n) { return n * n; }\n");
    EXPECT_EQ(verdicts_of(space.result("twice", "kim.cpp").at("groups").at(0)), "AC WA");
}

}  // namespace
}  // namespace grader::e2e
