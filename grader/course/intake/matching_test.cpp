// Tests of matching a student's files to exercises.
#include "course/intake/matching.hpp"

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "course/intake/gaps.hpp"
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

/// The texts of the first exercise in the last attempt, once those before have filled its gaps.
std::string filled_texts(const std::vector<NamedTexts>& attempts,
                         const std::vector<AssignedExercise>& exercises) {
    MatchedFiles now = matched_files_of(attempts.back(), exercises);
    for (std::size_t i = attempts.size() - 1; i-- > 0 && has_gap(now);)
        fill_gap(now, 0, exercises[0].id, matched_files_of(attempts[i], exercises).submissions[0]);
    std::vector<std::string> texts;
    for (const SourceFile& file : now.submissions[0].files)
        texts.push_back(split_lines(file.text).back());
    return join(texts, " ") + (now.attention.empty() ? "" : "!");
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

TEST(Matching, WhatAnAttemptLacksComesFromAnEarlierOne) {
    const NamedTexts first{{"main.cpp", "#include \"add.h\"\nm1"}, {"add.h", "h1"}};
    EXPECT_EQ(filled_texts({first, {{"add.h", "h2"}}}, atob_alone), "h2 m1");
    EXPECT_EQ(filled_texts({first, {{"add.h", "h2"}}, {{"report.pdf", "%PDF-"}}}, atob_alone),
              "h2 m1");
    EXPECT_EQ(filled_texts({first, {{"atob.cpp", "a2"}}}, atob_alone), "a2");
    const NamedTexts ladder{{"ladder.cpp", "l"}};
    EXPECT_EQ(filled_texts({{{"atob.cpp", "a1"}}, {{"atob.cpp", "a2"}}, ladder}, atob_and_ladder),
              "a2");
    EXPECT_EQ(filled_texts({{{"old_ladder.cpp", "l0"}}, ladder}, atob_and_ladder), "!");
    EXPECT_EQ(filled_texts({{{"a-to-b/main.cpp", "a"}}, {{"word-ladder/main.cpp", "l"}}},
                           atob_and_ladder),
              "a");

    const std::vector<AssignedExercise> box{{.id = "box", .submit = {{"box.h"}, {"box.cpp"}}}};
    const NamedTexts whole{{"box.h", "h1"}, {"box.cpp", "#include \"own.h\"\nc1"}, {"own.h", "o1"}};
    EXPECT_EQ(filled_texts({whole, {{"box.h", "h2"}}}, box), "c1 h2 o1");
    EXPECT_EQ(filled_texts({whole, {{"box.h", "h2"}, {"own.h", "o2"}}}, box), "c1 h2 o2");
}

TEST(Matching, ASourceInALanguageThatIsNotTakenIsNamed) {
    const std::vector<AssignedExercise> mixed{
        {.id = "dbl", .file = "dbl.cpp", .languages = {&default_language()}},
        {.id = "sum", .file = "sum.py", .languages = {language_of("sum.py")}}};
    const std::string cause = "sum.cpp is C++, but only Python is graded";
    NamedTexts files{{"dbl.cpp", source_of(1)}, {"sum.cpp", source_of(2)}};
    EXPECT_THAT(matched_files_of(files, mixed).attention,
                testing::ElementsAre(testing::ResultOf(
                    english, testing::AllOf(testing::HasSubstr(cause),
                                            testing::Not(testing::HasSubstr("dbl"))))));
    files.emplace_back("gen.py", "print(1)");
    EXPECT_THAT(english(matched_files_of(files, mixed).submissions[1].unusable_files.at(0).message),
                testing::HasSubstr(cause));
    files.emplace_back("sum.py", "print(2)");
    EXPECT_TRUE(matched_files_of(files, mixed).submissions[1].unusable_files.empty());
    EXPECT_THAT(
        matched_files_of({{"x.cpp", source_of(1)}, {"mine.py", "print(2)"}}, atob_alone)
            .submissions[0]
            .doubts,
        testing::ElementsAre(testing::ResultOf(english, testing::HasSubstr("mine.py is Python"))));
}

}  // namespace grader::intake
