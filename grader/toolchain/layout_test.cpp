#include "toolchain/layout.hpp"

#include <gmock/gmock.h>

namespace grader::toolchain {
namespace {

std::vector<std::string> unit_names(const Layout& layout) {
    std::vector<std::string> names;
    for (const StagedFile& file : layout.files) {
        if (file.is_unit) names.push_back(file.name);
    }
    return names;
}

}  // namespace

TEST(Layout, AnIncludedSourceIsNotCompiledAgain) {
    const Layout layout = lay_out(
        {{"main.cpp", "#include \"Lib\\Util.cpp\"\nint main() {}"}, {"lib/util.cpp", "int f() {}"}},
        {});
    EXPECT_THAT(unit_names(layout), testing::ElementsAre("main.cpp"));
    EXPECT_EQ(layout.files[0].text, "#include \"lib/util.cpp\"\n");
}

TEST(Layout, OnlyRealSecondMainsAreRivals) {
    const SourceFile first{"a.cpp", "int main() {}"};
    for (const char* other :
         {"// int main() {}", "int main();", "#ifdef TEST\nint main() {}\n#endif",
          "auto s = R\"(int main() {})\";", "struct A { int main() {} };", "int main() {}"}) {
        EXPECT_THAT(lay_out({first, {"b.cpp", other}}, {}).rivals, testing::IsEmpty()) << other;
    }
    EXPECT_THAT(lay_out({first, {"b.cpp", "signed main(void) { }"}}, {}).rivals,
                testing::ElementsAre("a.cpp", "b.cpp"));
}

TEST(Layout, NoStandInLandsOutsideTheStagingFolder) {
    const Layout layout =
        lay_out({{"a.cpp", "#include \"../../x.h\"\n#include \"/tmp/x.h\"\n"}, {"x.h", ""}}, {});
    EXPECT_EQ(layout.files.size(), 2U);
}

TEST(Layout, UnitsAreStagedUnderSafeNamesAndReportedUnderTheirOwn) {
    const Layout layout = lay_out({{"@숙제 (1).CC", "int main() {}"}}, {});
    EXPECT_EQ(layout.files[0].path, "grader-src/grader-unit1.cpp");
    EXPECT_EQ(with_real_names(layout.files[0].path + ":1:2: error", layout),
              "@숙제 (1).CC:1:2: error");
}

TEST(Layout, ARealNameThatLooksStagedIsNotReplacedAgain) {
    const Layout layout = lay_out({{"a/grader-unit2.cpp", "int a;"}, {"b.cpp", "int b;"}}, {});
    EXPECT_EQ(with_real_names("grader-src/a/grader-unit1.cpp:1 grader-unit2.cpp", layout),
              "a/grader-unit2.cpp:1 b.cpp");
}

TEST(Layout, TwoVersionsThatDifferOnlyInAHeaderAreRivals) {
    const std::string text = "#include \"solve.h\"\nint main() {}";
    EXPECT_THAT(lay_out({{"v1/main.cpp", text},
                         {"v1/solve.h", "int a;"},
                         {"v2/main.cpp", text},
                         {"v2/solve.h", "int b;"}},
                        {})
                    .rivals,
                testing::ElementsAre("v1/main.cpp", "v2/main.cpp"));
}

}  // namespace grader::toolchain
