#include "intake/matching.hpp"

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::intake {
namespace {

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

const std::vector<AssignedExercise> atob_alone{{"a-to-b", "atob.cpp"}};
const std::vector<AssignedExercise> atob_and_ladder{{"a-to-b", "atob.cpp"},
                                                    {"word-ladder", "ladder.cpp"}};

std::string source_of(int number, const std::string& header = {}) {
    return (header.empty() ? "" : "#include \"" + header + "\"\n") + "int main() { return " +
           std::to_string(number) + "; }\n";
}

std::string match(const NamedTexts& files,
                  const std::vector<AssignedExercise>& exercises = atob_and_ladder) {
    const ScratchFolder folder;
    for (const auto& [name, text] : files) write_file(folder.path() / name, text);
    const Delivery delivery = match_exercises(collect_work({item_at(folder.path())}), exercises);
    std::vector<std::string> parts;
    for (const Submission& submission : delivery.submissions) {
        std::vector<std::string> names;
        for (const SourceFile& file : submission.files) names.push_back(file.name);
        const std::optional<Obstacle>& obstacle = submission.obstacle;
        parts.push_back(!obstacle          ? join(names, " ")
                        : obstacle->reason ? name_of(*obstacle->reason)
                                           : "CE");
    }
    return join(parts, " | ") + (delivery.attention.empty() ? "" : " !");
}

}  // namespace

TEST(Matching, FilesAreMatchedByNameOrFolderWithTheirHelpers) {
    EXPECT_EQ(match({{"x/ATOB.cc", source_of(1, "Graph.h")},
                     {"lib/graph.h", "int f();"},
                     {"lib/graph.cpp", "int f() { return 1; }"},
                     {"Word_Ladder.cpp", "int g(); int main() { return g(); }"},
                     {"more.cpp", "int g() { return 0; }"}}),
              "lib/graph.cpp lib/graph.h x/ATOB.cc | Word_Ladder.cpp more.cpp");
    const NamedTexts folders{{"a-to-b/main.cpp", source_of(1, "u.h")},
                             {"a-to-b/u.h", "// a"},
                             {"word-ladder/main.cpp", source_of(2, "u.h")},
                             {"word-ladder/u.h", "// b"}};
    const std::string apart = "a-to-b/main.cpp a-to-b/u.h | word-ladder/main.cpp word-ladder/u.h";
    EXPECT_EQ(match(folders), apart);
    EXPECT_EQ(match(folders, {{"a-to-b", "main.cpp"}, {"word-ladder", "main.cpp"}}), apart);
    EXPECT_EQ(match({{"atob.cpp", source_of(1)}, {"ladder.cpp", "%PDF-"}}), "atob.cpp | CE");
}

TEST(Matching, NothingIsGuessedSilently) {
    const NamedTexts::value_type atob{"atob.cpp", source_of(1)};
    EXPECT_EQ(match({atob}), "atob.cpp | not_submitted !");
    EXPECT_EQ(match({atob, {"copy/atob.cpp", source_of(1)}}), "atob.cpp | not_submitted !");
    EXPECT_EQ(match({atob, {"old/atob.cpp", source_of(2)}, {"ladder.cpp", source_of(3)}}),
              "ambiguous | ladder.cpp");
    EXPECT_EQ(match({atob, {"second.cpp", source_of(2)}}), "atob.cpp | second.cpp !");
    EXPECT_EQ(match({atob, {"x.cpp", source_of(2)}, {"y.cpp", source_of(3)}}),
              "atob.cpp | ambiguous");
    EXPECT_EQ(match({{"x.cpp", source_of(2)}}), "ambiguous | ambiguous");
    EXPECT_EQ(match({atob, {"ladder.cpp", source_of(2)}, {"x.cpp", source_of(3)}}),
              "atob.cpp | ladder.cpp !");
}

TEST(Matching, ALoneExerciseTakesAllUnlessItsNameSettlesRivals) {
    const NamedTexts::value_type atob{"atob.cpp", source_of(1)};
    EXPECT_EQ(match({atob, {"x.cpp", "// int main() {}\nint f() { return 1; }"}}, atob_alone),
              "atob.cpp x.cpp");
    EXPECT_EQ(match({atob, {"x.cpp", source_of(2)}}, atob_alone), "atob.cpp !");
    EXPECT_EQ(match({{"x.cpp", source_of(2)}, {"y.cpp", source_of(3)}}, atob_alone), "x.cpp y.cpp");
}

TEST(Matching, AHandoutsFilesAreNotTheStudents) {
    EXPECT_EQ(match({{"atob.cpp", source_of(1)},
                     {"exercises/word-ladder/starter.cpp", source_of(2)},
                     {"testcases/word-ladder/checker.cpp", source_of(3)},
                     {".grader/x.cpp", source_of(4)}}),
              "atob.cpp | not_submitted !");
    EXPECT_EQ(match({{"exercises/atob.cpp", source_of(1)}}, atob_alone), "exercises/atob.cpp");
}

}  // namespace grader::intake
