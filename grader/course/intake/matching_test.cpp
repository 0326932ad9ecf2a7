// Tests of matching a student's files to exercises.
#include "course/intake/matching.hpp"

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "render/messages/catalogue.hpp"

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

MatchedFiles matched_files_of(const NamedTexts& files,
                              const std::vector<AssignedExercise>& exercises) {
    const ScratchFolder folder;
    for (const auto& [name, text] : files) write_file(folder.path() / name, text);
    return match_exercises(collect_files({node_at(folder.path())}, languages_taken(exercises)),
                           exercises);
}

/// Each exercise's files. `*` marks a named one, `?` files that no name matched, and `!` attention.
std::string match(const NamedTexts& files,
                  const std::vector<AssignedExercise>& exercises = atob_and_ladder) {
    const MatchedFiles matched = matched_files_of(files, exercises);
    std::vector<std::string> parts;
    for (const Submission& submission : matched.submissions) {
        std::vector<std::string> names;
        for (const SourceFile& file : submission.files)
            names.push_back(file.name + (file.is_named ? "*" : ""));
        if (submission.match != Match::direct)
            names.emplace_back(submission.match == Match::contested ? "??" : "?");
        const std::optional<FileProblem>& problem = submission.problem;
        parts.push_back(!problem          ? join(names, " ")
                        : problem->reason ? name_of(*problem->reason)
                                          : "CE");
    }
    return join(parts, " | ") + (matched.attention.empty() ? "" : " !");
}

}  // namespace

TEST(Matching, FilesAreMatchedByNameOrFolderAndTheRestAreOfferedToAll) {
    EXPECT_EQ(match({{"x/ATOB.cc", source_of(1, "Graph.h")},
                     {"lib/graph.h", "int f();"},
                     {"Word_Ladder.cpp", source_of(2)},
                     {"more.cpp", "int g() { return 0; }"}}),
              "lib/graph.h more.cpp x/ATOB.cc* | Word_Ladder.cpp* more.cpp");
    const NamedTexts folders{{"a-to-b/main.cpp", source_of(1)},
                             {"a-to-b/u.cpp", "// a"},
                             {"word-ladder/x.cpp", source_of(2)}};
    EXPECT_EQ(match(folders), "a-to-b/main.cpp* a-to-b/u.cpp* | word-ladder/x.cpp*");
    EXPECT_EQ(match(folders, {{"a-to-b", "main.cpp"}, {"word-ladder", "main.cpp"}}),
              "a-to-b/main.cpp* a-to-b/u.cpp | word-ladder/x.cpp*");
    EXPECT_EQ(match({{"src/a.cpp", "1"}, {"old/a.cpp", "2"}}, {{"a-to-b", "src/a.cpp"}}),
              "old/a.cpp src/a.cpp*");
}

TEST(Matching, AnExerciseThatNoNameFitsIsMarkedAsAGuess) {
    const NamedTexts::value_type atob{"atob.cpp", source_of(1)};
    EXPECT_EQ(match({atob}), "atob.cpp* | not_submitted !");
    EXPECT_EQ(match({atob, {"copy.cpp", source_of(1)}}), "atob.cpp* copy.cpp | not_submitted !");
    EXPECT_EQ(match({atob, {"second.cpp", source_of(2)}}), "atob.cpp* second.cpp | second.cpp ?");
    EXPECT_EQ(match({{"x.cpp", source_of(2)}}), "x.cpp ?? | x.cpp ??");
    EXPECT_EQ(match({{"x.cpp", source_of(2)}}, atob_alone), "x.cpp");
}

TEST(Matching, AnyTextThatADirectiveNamesComesAlong) {
    EXPECT_EQ(match({{"atob.cpp", "#include \"add.tpp\"\n#define TABLE \"t.inc\"\n// notes.txt\n"},
                     {"add.tpp", "  #  include <deep/More>\n"},
                     {"deep/more", "x"},
                     {"t.inc", "x"},
                     {"dd.tpp", "x"},
                     {"notes.txt", "x"}},
                    atob_alone),
              "add.tpp atob.cpp* deep/more t.inc");
}

TEST(Matching, AnUnusableFileStopsOnlyTheExerciseThatItIsNamedFor) {
    EXPECT_EQ(match({{"atob.cpp", source_of(1)}, {"ladder.cpp", "%PDF-"}, {"x.cpp", "%PDF-"}}),
              "atob.cpp* | CE");
}

TEST(Matching, AnEndingAfterTheRightOneIsNamedAsTheCause) {
    const NamedTexts::value_type renamed{"ladder.cpp.txt", source_of(2)};
    for (const NamedTexts& files : {NamedTexts{renamed}, {renamed, {"atob.cpp", source_of(1)}}}) {
        EXPECT_THAT(
            english(matched_files_of(files, atob_and_ladder).submissions[1].problem->message),
            testing::HasSubstr("its name ends in .txt. Rename it to ladder.cpp."));
    }
}

TEST(Matching, AHandoutsFilesAreNotTheStudents) {
    EXPECT_EQ(match({{"atob.cpp", source_of(1)},
                     {"exercises/word-ladder/starter.cpp", source_of(2)},
                     {"testcases/word-ladder/checker.cpp", source_of(3)},
                     {".grader/x.cpp", source_of(4)}}),
              "atob.cpp* | not_submitted !");
    EXPECT_EQ(match({{"exercises/atob.cpp", source_of(1)}}, atob_alone), "exercises/atob.cpp*");
}

}  // namespace grader::intake
