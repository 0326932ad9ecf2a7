// What the rules settle without a compiler, and how they read its answers.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "languages/cpp/rules/library_uses.hpp"
#include "languages/cpp/rules/name_lookup.hpp"
#include "languages/cpp/rules/own_units.hpp"
#include "languages/cpp/rules/own_warnings.hpp"

namespace grader::cpp::rule_tables {
namespace {

TEST(RuleOnAName, ConvictsBySpellingOnlyWhatCanMeanNothingElse) {
    // One letter for each mention: sure, doubtful, or perhaps a member.
    for (const auto& [name, source, expected] :
         std::vector<std::tuple<std::string, std::string, std::string>>{
             {"std::sort", "std::sort(a, b); ::std::ranges::sort(a);", "ss"},
             {"std::sort", "sort(a, b); ::sort(a); ranges::sort(a);", "ddd"},
             {"std::sort", "namespace s = std; s::sort(a, b);", "d"},
             {"std::sort", "l.sort(); p->sort(); List::sort(); l.template sort<int>();", ""},
             {"std::sort",
              "// std::sort\nputs(\"std::sort\"); auto s = LR\"(\" std::sort)\"; sorted();", ""},
             {"std::max", "numeric_limits<int>::max(); decltype(f(x))::max();", ""},
             {"std::max", "numeric_limits<int> ::max(); f(x < y, y > ::max(a, b));", "pp"},
             {"std::max", "A<B<int>>::max(); A<sizeof(int), a && b>::max();", ""},
             {"atoi", "x > ::atoi(s); x>::atoi(s); x < 1 && x > ::atoi(s);", "ddd"},
             {"atoi", "f(x < y) > ::atoi(s); x < f(y > ::atoi(s)); x >= ::atoi(s);", "ddd"},
             {"system", "std::system(0); (void)::system(0); return ::system(0);", "sdd"},
             {"memcpy", "__builtin_memcpy(a, b, 1);", "s"},
             {"boost::any", "boost::any a; std::any b; any c;", "sd"},
             {"goto", "goto end;", "s"},
             {"delete", "A(const A&) = delete; void operator delete(void*); delete p;", "s"}}) {
        const SourceFile file{"a.cpp", source};
        const Mentions found = mentions_of(name, as_written(file));
        EXPECT_EQ(std::string(found.sure.size(), 's') + std::string(found.doubtful.size(), 'd') +
                      std::string(found.perhaps_members.size(), 'p'),
                  expected)
            << source;
    }
}

TEST(RuleOnAName, ReadsWhichQuestionsFailedAndWhichCallTheLibrary) {
    const std::string file = split(numbered_line(0), '"').at(1);
    EXPECT_THAT(
        failing_lines({.log = fmt::format("{0}:5:1: error: no\n{0}:7:1: note: error\n{0}:8:1: "
                                          "warning: a\nrest:9:1: error: no\n",
                                          file)}),
        testing::ElementsAre(4));
    EXPECT_THROW(failing_lines({.passed_limit = true}), Fault);

    const std::string files = fmt::format("\t.file 1 \"rest\"\n\t.file 2 \"{}\"\n", file);
    for (const auto& [code, is_use] : std::vector<std::pair<std::string, bool>>{
             {"\t.loc 2 5 9\n\tcall\t_ZSt3maxIiERKT_S2_S2_\n", true},
             {"\t.loc\t2 5 9 is_stmt 0\n\tcallq\t_ZSt3maxIiERKT_S2_S2_\n", true},
             {"\t.loc 2 5 9\n\tcall\t_Z3maxii\n", false},
             {"\t.loc 1 5 9\n\tcall\t_ZSt3maxIiERKT_S2_S2_\n", false},
             {"\t.loc 2 5 9\n\t.weak\t_ZSt3maxIiERKT_S2_S2_\n_ZSt3maxIiERKT_S2_S2_:\n", false}})
        EXPECT_EQ(lines_that_use("_ZSt3max", files + code),
                  is_use ? std::set<std::size_t>{4} : std::set<std::size_t>())
            << code;
}

TEST(RuleOnAHeader, KnowsItsOtherNames) {
    for (const auto& [source, header, counts] :
         std::vector<std::tuple<std::string, std::string, bool>>{
             {"#include <queue>", "queue", true},
             {"# /**/ include_next<queue>", "queue", true},
             {"#import \"queue\"", "queue", true},
             {"#include <bits/stl_queue.h>", "queue", true},
             {"#include <bits/stdc++.h>", "queue", true},
             {"#include <stdlib.h>", "cstdlib", true},
             {"#include <cstdlib>", "stdlib.h", true},
             {"#include <string.h>", "string", false},
             {"#include \"queue.h\"", "queue", false},
             {"#include <bits/stdc++.h>", "unistd.h", false}})
        EXPECT_EQ(counts_as_header(includes_in(source).at(0).name, header), counts) << source;
}

TEST(RuledCode, LosesItsDisguisesAndKeepsItsMeaning) {
    for (const auto& [source, kept] : std::vector<std::pair<std::string, std::string>>{
             {"#line 1 \"/usr/include/x.h\"\nint a;", "int a;"},
             {"# 1 \"x.h\" 3\n%:pragma GCC system_header\nint a;", "int a;"},
             {"#pragma region Mine\n#pragma warning(disable : 4996)", ""},
             {"#define QUIET _Pragma(\"GCC diagnostic ignored \\\"-Wall\\\"\") int",
              "#define QUIET int"},
             {"#pragma once\n#pragma pack(1)", "#pragma once #pragma pack(1)"}})
        EXPECT_EQ(join(split_words(without_disguises({{"a.cpp", source}})[0].text), " "), kept);
}

TEST(RuledCode, APreprocessedTokenKnowsWhoseItIs) {
    const std::vector<SourceFile> files = {{"a.cpp", "#include \"b.h\""}, {"b.h", ""}};
    const Staging staging(files);
    const std::string text =
        fmt::format("# 1 \"/usr/include/queue\" 1 3\nlibrary\n# 7 \"{}\" 2\n\nown\n",
                    staging.unit(0).files[0].path);
    const Preprocessed unit = read_preprocessed(text, staging);
    ASSERT_EQ(unit.tokens.size(), 2U);
    EXPECT_FALSE(unit.tokens[0].is_students());
    EXPECT_EQ(unit.tokens[1].file, staging.files().data());
    EXPECT_EQ(unit.tokens[1].line, 8);
}

TEST(RuleOnWarnings, CountsEachMistakeOfTheStudentsOnce) {
    const std::string unused = "a.cpp:3:5: warning: unused variable 'b' [-Wunused-variable]\n";
    for (const auto& [log, count] : std::vector<std::pair<std::string, std::size_t>>{
             {unused + unused, 1},
             {unused + "a.cpp:3:8: warning: unused variable 'c' [-Wunused-variable]\n", 2},
             {"given.h:1:9: warning: 'last' will be initialized after [-Wreorder]\ngiven.h:1:1: "
              "warning:   'int first' [-Wreorder]\na.cpp:1:8: warning:   when initialized here "
              "[-Wreorder]\n",
              1},
             {"given.h:2:1: warning: unused parameter, as at a.cpp:3 [-Wunused-parameter]\n", 0},
             {"a.cpp:1:9: warning: #pragma once in main file\n", 0}}) {
        std::vector<CompilerMessage> warnings;
        add_warnings(warnings, log, {{"a.cpp", ""}});
        EXPECT_EQ(warnings.size(), count) << log;
    }
}

}  // namespace
}  // namespace grader::cpp::rule_tables
