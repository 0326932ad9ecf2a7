#include "languages/cpp/build/staging.hpp"

#include <gmock/gmock.h>

namespace grader::cpp {
namespace {

using SourceFiles = std::vector<SourceFile>;

/// The first file's text, as the compiler sees it.
std::string staged_text(const SourceFiles& files) {
    return Staging(files).unit(0).files[0].text;
}

}  // namespace

TEST(Staging, AnIncludeThatMissesIsLedToItsFile) {
    for (const std::string written :
         {"Lib\\Util.tpp", "util.tpp", "../../lib/util.tpp", "C:\\Users\\me\\UTIL.TPP"}) {
        EXPECT_EQ(staged_text({{"src/main.cpp", "#include \"" + written + "\" // x\nint a;"},
                               {"lib/util.tpp", ""}}),
                  "#include \"../lib/util.tpp\" // x\nint a;");
    }
}

TEST(Staging, OfSeveralFilesOfThatNameTheWrittenFolderDecidesAndThenTheClosest) {
    SourceFiles files = {{"v2/src/main.cpp", "#include \"a.h\""},
                         {"v1/a.h", "1"},
                         {"v2/include/a.h", "2"},
                         {"v3/a.h", "3"}};
    EXPECT_EQ(staged_text(files), "#include \"../include/a.h\"");
    files[0].text = "#include \"..\\V3\\a.h\"";
    EXPECT_EQ(staged_text(files), "#include \"../../v3/a.h\"");
    files[0] = {"main.cpp", "#include \"a.h\""};
    EXPECT_EQ(staged_text(files), files[0].text) << "v1 and v3 are equally close";
}

TEST(Staging, AUnitIsShownOnlyWhatItMayInclude) {
    const SourceFiles files = {{"main.cpp", "#include <b.h>\n// #include \"d.h\"\n"},
                               {"lib/b.h", "#include \"c.h\"\n"},
                               {"lib/c.h", "#include \"b.h\"\n"},
                               {"d.h", ""},
                               {"macro.cpp", "#include NAME\n"}};
    const Staging staging(files);
    EXPECT_THAT(staging.with_includes(0), testing::ElementsAre(0, 1, 2));
    EXPECT_THAT(staging.with_includes(4), testing::ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(staging.unit(0).files, testing::SizeIs(3));
    EXPECT_THAT(staging.unit(0).include_options, testing::ElementsAre("-idiraftergrader-src/lib/"));
}

TEST(Staging, UnitsAreStagedUnderSafeNamesAndReportedUnderTheirOwn) {
    const SourceFiles files = {{"@숙제 (1).CC", "int main() {}"}};
    const Staging staging(files);
    EXPECT_EQ(staging.unit(0).files[0].path, "grader-src/grader-unit1.cpp");
    EXPECT_EQ(staging.with_real_names("grader-src/grader-unit1.cpp:1:2: " + object_name(0)),
              "@숙제 (1).CC:1:2: @숙제 (1).CC");
}

TEST(Staging, ARealNameThatLooksStagedIsNotReplacedAgain) {
    const SourceFiles files = {{"a/grader-unit2.cpp", "int a;"}, {"b.cpp", "int b;"}};
    EXPECT_EQ(Staging(files).with_real_names("grader-src/a/grader-unit1.cpp:1 grader-unit2.cpp"),
              "a/grader-unit2.cpp:1 b.cpp");
}

}  // namespace grader::cpp
