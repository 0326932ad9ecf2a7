// Submissions as students really hand them in.
#include <sys/stat.h>

#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

const std::string korean_sum = "// 두 수를 더한다\n" + std::string(right_sum);

std::string saved_as(const char* encoding, std::string_view text) {
    return transcode(replace_all(text, "\n", "\r\n"), "UTF-8", encoding).value();
}

TEST(Submissions, EveryWayOfSavingEarnsTheSameScore) {
    const std::string bom = "\xef\xbb\xbf";
    const std::map<std::string, std::string> files{
        {"clean.cpp", korean_sum},
        {"bom.cpp", bom + korean_sum},
        {"crlf.cpp", saved_as("UTF-8", korean_sum)},
        {"cr.cpp", replace_all(korean_sum, "\n", "\r")},
        {"cp949.cpp", saved_as("CP949", korean_sum)},
        {"latin.cpp", saved_as("WINDOWS-1252", "// déjà vu é\n" + std::string(right_sum))},
        {"utf16le.cpp", saved_as("UTF-16LE", bom + korean_sum)},
        {"utf16be.cpp", saved_as("UTF-16BE", bom + korean_sum)},
        {"utf16-bare.cpp", saved_as("UTF-16LE", right_sum)},
        {"no-final-newline.cpp", std::string(trim(korean_sum))},
        {"김민수.cpp", korean_sum},
        {"with space (1) #2.cc", korean_sum},
        {"-dash.cxx", korean_sum},
        {"@at.c++", korean_sum},
        {"$(quote)'\".cpp", korean_sum},
        {"UPPER.CPP", korean_sum},
        {"globals.cpp", "namespace std {}\nusing namespace std;\nint visit, map;\n" +
                            replace_all(korean_sum, "a + b", "a + b + visit + map")},
    };
    const Workspace space;
    space.add_sum();
    std::map<std::string, std::string> expected;
    for (const auto& [name, bytes] : files) {
        space.write("class/" + name, bytes);
        expected[fs::path(name).stem()] = "AC 100";
    }
    space.write("class/rene\u0301.cpp", korean_sum);  // macOS stores names decomposed.
    expected["ren\u00e9"] = "AC 100";
    space.write("class/.DS_Store", "litter");
    space.write("class/._clean.cpp", std::string(9, '\0'));

    EXPECT_EQ(space.grade("sum").exit_code, 0);
    EXPECT_EQ(space.summaries("sum"), expected);
}

TEST(Submissions, ACompileErrorIsLegibleAndUnderTheRealName) {
    const Workspace space;
    space.add_sum();
    space.write("과제 (1).cc", saved_as("CP949", "int main() {\n    return oops;  // 실수\n}\n"));
    const Outcome outcome = space.check("sum", "과제 (1).cc");
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("과제 (1).cc:2:"), HasSubstr("oops;  // 실수"),
                                   Not(HasSubstr(space.temporary()))));
}

TEST(Submissions, SeveralFilesMakeOneProgram) {
    const Workspace space;
    space.add_sum();
    space.write("kim/main.cpp", R"(#include <cstdio>
#include "lib/더하기 1.h"
int main() {
    long long a, b;
    if (scanf("%lld %lld", &a, &b) == 2) printf("%lld\n", add(a, b));
})");
    space.write("kim/lib/더하기 1.h", saved_as("UTF-16", "long long add(long long, long long);\n"));
    space.write("kim/lib/main.cpp", R"(#include "더하기 1.h"
#include "../Sign.HPP"
long long add(long long a, long long b) { return a SIGN b; })");
    space.write("kim/Sign.HPP", "#define SIGN +\n");
    space.write("kim/notes.txt", "not code");
    space.write("kim/a.out", std::string(100, '\0'));
    space.write("kim/__MACOSX/._main.cpp", std::string(100, '\0'));
    const Json result = space.result("sum", "kim");
    EXPECT_EQ(summary_of(result), "AC 100") << result;

    space.write("kim/Sign.HPP", "#define SIGN -\n");
    EXPECT_EQ(summary_of(space.result("sum", "kim")), "WA 0") << "a header is part of the source";
}

TEST(Submissions, EachUnusableOneGetsItsOwnMessageAndStopsNobody) {
    const Workspace space;
    space.add_sum();
    space.write("class/ahn.cpp", "");
    space.write("class/bae.cpp", read_file("/bin/true"));
    space.write("class/cho.cpp", std::string(right_sum) + std::string(mib(1).count, '\n'));
    space.write("class/han.cpp", right_sum);
    space.write("class/han/main.cpp", narrow_sum);
    space.write("class/kim.cpp", right_sum);
    space.write("class/lee/first.cpp", right_sum);
    space.write("class/lee/second.cpp", narrow_sum);

    EXPECT_EQ(space.grade("sum").exit_code, 3);
    EXPECT_THAT(space.summaries("sum"),
                ElementsAre(Pair("ahn", "CE 0"), Pair("bae", "CE 0"), Pair("cho", "CE 0"),
                            Pair("han", "not_graded ambiguous"), Pair("kim", "AC 100"),
                            Pair("lee", "not_graded ambiguous")));
    const auto results = space.results("sum");
    const auto message = [&](const char* student) {
        return text_of(results.at(student), "message");
    };
    EXPECT_THAT(message("ahn"), HasSubstr("empty"));
    EXPECT_THAT(message("bae"), HasSubstr("binary"));
    EXPECT_THAT(message("cho"), HasSubstr("MiB"));
    EXPECT_THAT(message("han"), HasSubstr("han.cpp"));
    EXPECT_THAT(message("lee"), AllOf(HasSubstr("first.cpp"), HasSubstr("second.cpp")));
    EXPECT_THAT(space.sheet({"student", "score", "status"}), Contains("han,,not_graded"));
    EXPECT_EQ(space.check("sum", "class/ahn.cpp").exit_code, 1);
    EXPECT_EQ(space.check("sum", "class/lee").exit_code, 3);
}

TEST(Submissions, AFeedbackPageSaysWhyAFileWasNotTakenForCode) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim/sum.cpp.txt", right_sum);
    space.write("class/lee/sum.cpp", right_sum);
    space.grade("sum");
    EXPECT_THAT(space.read("out/feedback/kim.html"),
                AllOf(HasSubstr("its name ends in .txt"), Not(HasSubstr("Nothing"))));
}

TEST(Submissions, ALinkOrAPipeIsNeverRead) {
    const Workspace space;
    space.add_sum();
    space.write("reference/sum/solution.cpp", right_sum);
    space.write("class/kim.cpp", right_sum);
    for (const char* student : {"file-link", "folder-link", "pipe"}) {
        make_folders(space.path("class") / student);
    }
    fs::create_symlink("../../reference/sum/solution.cpp", space.path("class/file-link/main.cpp"));
    fs::create_symlink("../../reference/sum", space.path("class/folder-link/src"));
    ASSERT_EQ(mkfifo(space.path("class/pipe/main.cpp").c_str(), 0644), 0);
    ASSERT_EQ(space.read("class/file-link/main.cpp"), right_sum);

    EXPECT_EQ(space.grade("sum").exit_code, 3);
    const std::string unread = "not_graded unreadable";
    EXPECT_THAT(space.summaries("sum"),
                ElementsAre(Pair("file-link", unread), Pair("folder-link", unread),
                            Pair("kim", "AC 100"), Pair("pipe", unread)));
}

}  // namespace
}  // namespace grader::e2e
