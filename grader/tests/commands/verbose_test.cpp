// --verbose says why each file and each stored verdict was chosen.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

TEST(Verbose, SaysWhyEachFileIsOrIsNotPartOfTheProgram) {
    const Workspace space;
    space.add_sum();
    space.write("kim/sum.cpp",
                "#include \"add.h\"\n" + replace_all(right_sum, "a + b", "add(a, b)"));
    space.write("kim/add.h", "long long add(long long, long long);");
    space.write("kim/add.cpp", "long long add(long long a, long long b) { return a + b; }");
    space.write("kim/draft.cpp", narrow_sum);
    space.write("kim/scrap.cpp", "cout << a");
    space.write("kim/##[spare].cpp", "int spare;");
    const Outcome verbose = space.check("sum", "kim", {"--verbose"});
    for (const char* line : {"sum.cpp starts the program, because it has main() and the name",
                             "add.h is used, because it is #included",
                             "add.cpp is linked, because the program needs it",
                             "draft.cpp is left out, because it has a main() of its own",
                             "scrap.cpp is left out, because it does not compile"})
        EXPECT_THAT(verbose.err, HasSubstr(std::string("verbose: sum: ") + line));
    EXPECT_THAT(verbose.err, AllOf(Not(HasSubstr("past-int")), Not(HasSubstr("##["))));

    const Outcome quiet = space.check("sum", "kim");
    EXPECT_EQ(quiet.out, verbose.out);
    EXPECT_THAT(quiet.err, Not(HasSubstr("verbose")));
}

TEST(Verbose, SaysWhyAStoredResultOrVerdictIsOrIsNotUsed) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim.cpp", right_sum);
    const auto log = [&] { return space.grade("sum", {"--verbose"}).err; };
    EXPECT_THAT(log(), HasSubstr("kim: sum: case 1 of samples: it runs, because no verdict"));
    EXPECT_THAT(log(), HasSubstr("kim: sum: the stored result is used"));
    space.add_exercise("sum", replace_all(sum_cases, "-5 2", "-4 1"));
    EXPECT_THAT(log(), AllOf(HasSubstr("not used, because the tests changed"),
                             HasSubstr("case 1 of samples: its verdict is stored"),
                             HasSubstr("case 2 of samples: it runs")));
}

}  // namespace
}  // namespace grader::e2e
