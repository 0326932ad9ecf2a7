// Looking for copied work in a class of independent solutions, with copies planted among them.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

std::string maze_solution(int number) {
    return read_file(
        fmt::format(GRADER_SOURCE_DIR "/scripts/benchmarks/data/similar/maze/{:02}.cpp", number));
}

void write_honest_class(const Workspace& space, int size = 20) {
    for (int i = 1; i <= size; ++i)
        space.write(fmt::format("class/s{:02}/main.cpp", i), maze_solution(i));
}

Outcome find_similar(const Workspace& space, const Args& options = {},
                     const std::string& id = "maze") {
    Args words = {"similar", id, "class", "--out", "out"};
    words.insert(words.end(), options.begin(), options.end());
    Outcome outcome = space.run(words);
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    return outcome;
}

/// Each as "a b", followed by its evidence. With `only_leads`, those that stand out.
Args listed_pairs(const Workspace& space, bool only_leads = true) {
    Args pairs;
    const Args lines = split_lines(clean_text(space.read("out/similar.csv")));
    EXPECT_THAT(lines.at(0), testing::StartsWith("exercise,student_a,student_b,score,stands_out,"));
    double last_score = 100;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const Args cells = split(lines[i], ',');
        EXPECT_LE(std::stod(cells.at(3)), std::exchange(last_score, std::stod(cells.at(3))));
        if (!only_leads || cells.at(4) == "yes")
            pairs.emplace_back(trim(cells[1] + " " + cells[2] + " " + cells.at(6)));
    }
    return pairs;
}

// Solution 5 with other names, loops and order, in two files, with macros, an alias and dead code.
void write_disguised_copy(const Workspace& space, const std::string& folder) {
    space.write(folder + "/grid.h", R"(#include <bits/stdc++.h>
#define EACH(v, to) for (int v = 0; v < (to); ++v)
typedef long long Number;
struct Place { Number r; Number c; Number steps; };
using Line = std::queue<Place>;
int down[] = {-1, 0, 1, 0}, across[] = {0, 1, 0, -1};
bool been[101][101];
int cells[101][101], rows, columns;
int cube(int v) { return v * v * v; }
int walk();
)");
    space.write(folder + "/walk.cpp", R"(#include "grid.h"
int main() {
    scanf("%d %d", &rows, &columns);
    EACH(a, rows) EACH(b, columns) scanf("%1d", &cells[a][b]);
    printf("%d\n", walk());
    return 0;
}
int walk() {
    Line line;
    int rounds = 0;
    line.push({0, 0, 1});
    been[0][0] = 1;
    for (; line.size() > 0;) {
        Place at = line.front();
        rounds++;
        line.pop();
        if (at.r == rows - 1 && at.c == columns - 1) { return at.steps; }
        if (false) puts("never");
        EACH(way, 4) {
            Number r2 = at.r + down[way], c2 = at.c + across[way];
            if (0 > r2 || 0 > c2 || rows <= r2 || columns <= c2) continue;
            if (been[r2][c2] || !cells[r2][c2]) continue;
            been[r2][c2] = 1;
            line.push({r2, c2, at.steps + 1});
        }
    }
    return -1;
}
)");
}

TEST(Similar, OnlyTheDisguisedCopyStandsOut) {
    const Workspace space;
    write_honest_class(space, 40);
    EXPECT_THAT(find_similar(space).out, HasSubstr("40 programs compared, and no pair stands out"));
    write_disguised_copy(space, "class/copier");
    EXPECT_THAT(find_similar(space).out, HasSubstr("leads, not verdicts"));
    EXPECT_THAT(listed_pairs(space), ElementsAre("copier s05"));
    const std::string page = space.read("out/similar.html");
    find_similar(space, {"--jobs", "1"});
    EXPECT_EQ(space.read("out/similar.html"), page);
}

TEST(Similar, AClassOfTwoAndARingOfHalfTheClassStandOut) {
    const Workspace space;
    space.write("class/s05/main.cpp", maze_solution(5));
    write_disguised_copy(space, "class/copier");
    find_similar(space);
    EXPECT_THAT(listed_pairs(space), ElementsAre("copier s05"));
    write_honest_class(space);
    for (int i = 0; i < 18; ++i)
        space.write(fmt::format("class/ring{}/main.cpp", i), maze_solution(5));
    find_similar(space);
    EXPECT_THAT(space.read("out/similar.html"), HasSubstr("A group of 20"));
}

TEST(Similar, TheStarterCountsForNothingEvenWhenRenamed) {
    const Workspace space;
    space.add_sum();
    space.write("exercises/sum/starter.cpp", maze_solution(5));
    space.write("class/idle/main.cpp", maze_solution(5));
    space.write("class/renamer/main.cpp", replace_all(maze_solution(5), "now", "here"));
    for (const int i : {1, 2, 3}) {
        const std::string own = replace_all(maze_solution(i), "main", "solve");
        space.write(fmt::format("class/s{}/main.cpp", i),
                    own + replace_all(maze_solution(5), "return 0;", "\nreturn solve();"));
    }
    EXPECT_THAT(find_similar(space, {}, "sum").out,
                AllOf(HasSubstr("3 programs compared, and no pair"),
                      HasSubstr("Too short to tell apart: idle")));
    EXPECT_THAT(listed_pairs(space, false), Each(Not(ContainsRegex("idle|renamer"))));
}

TEST(Similar, PastProgramsMeetTheClassButNotEachOtherOrTheirAuthors) {
    const Workspace space;
    write_honest_class(space);
    space.write("old/s03.cpp", maze_solution(3));
    space.write("old/twin1.cpp", maze_solution(30));
    space.write("web/twin2.cpp", maze_solution(30));
    write_disguised_copy(space, "web/blog");
    EXPECT_THAT(find_similar(space, {"--past", "old", "--past", "web/"}).out,
                AllOf(HasSubstr("20 programs of the class and 4 past ones compared"),
                      ContainsRegex("old: taken for earlier work.*s03")));
    EXPECT_THAT(space.read("out/similar.html"), HasSubstr("Past programs compared</dt><dd>4<"));
    EXPECT_THAT(listed_pairs(space), ElementsAre(testing::StartsWith("s05 web/blog")));
    EXPECT_THAT(listed_pairs(space, false), Each(testing::StartsWith("s")));
    EXPECT_EQ(space.run({"similar", "maze", "class", "--out", "out", "--past", "class"}).exit_code,
              2);
}

TEST(Similar, ATeamIsNotPairedWithItselfButNamesakesAre) {
    const Workspace space;
    const auto hand_in = [&](const char* who, int number) {
        space.write(fmt::format("class/{}_assignsubmission_file/main.cpp", who),
                    maze_solution(number));
    };
    hand_in("Ada Example_11", 1);
    hand_in("Bo Sample_12", 1);
    hand_in("Cy Twin_13", 2);
    hand_in("Cy Twin_14", 2);
    space.write(
        "hw.yaml",
        "format: 1\ntitle: HW\nexercises: [{id: maze, points: 10}]\nteams: {Red: [11, 12]}\n");
    find_similar(space, {}, "hw.yaml");
    EXPECT_THAT(listed_pairs(space), ElementsAre(testing::StartsWith("13 14")));
}

TEST(Similar, RareCommentsStringsAndMisspellingsAreEvidenceAndCommonOnesAreNot) {
    const Workspace space;
    for (int i = 1; i <= 20; ++i) {
        const char* own = i == 1 || i == 2     ? "// walk outwards like a ripple\n"
                          : i == 3 || i == 4   ? "const char* why = \"the maze has no way out\";\n"
                          : i == 11 || i == 12 ? "int nieghbour;\n"
                          : i == 13 || i == 14 ? "std::istream* though;\n"
                                               : "#include <iostream>\n";
        space.write(
            fmt::format("class/s{:02}.cpp", i),
            fmt::format("// Homework three, the maze problem\n{}{}", own, maze_solution(i)));
    }
    find_similar(space);
    Args with_evidence = listed_pairs(space, false);
    std::erase_if(with_evidence,
                  [](const std::string& pair) { return split_words(pair).size() == 2; });
    EXPECT_THAT(with_evidence,
                UnorderedElementsAre("s01 s02 comment", "s03 s04 string", "s11 s12 misspelling"));
    EXPECT_THAT(listed_pairs(space), IsEmpty());
}

TEST(Similar, TheSameRareWrongAnswerIsEvidenceAndNoResultChanges) {
    const Workspace space;
    space.add_exercise("maze", suite_of({{"one", "1 2\n11\n", "2"}}));
    for (int i = 1; i <= 4; ++i) {
        const char* slip = i <= 2 ? "#include <cstdio>\nint slip = printf(\"77\");\n" : "";
        space.write(fmt::format("class/s{}.cpp", i), slip + maze_solution(i));
    }
    ASSERT_EQ(space.grade("maze").exit_code, 0);
    std::map<std::string, std::string> before;
    for (const std::string& file : files_under(space.path("out")))
        before[file] = space.read("out/" + file);
    find_similar(space);
    EXPECT_THAT(listed_pairs(space, false), Contains("s1 s2 wrong answer"));
    for (const auto& [file, bytes] : before) EXPECT_EQ(space.read("out/" + file), bytes) << file;
    EXPECT_EQ(files_under(space.path("out")).size(), before.size() + 3);
    // The stored answers say nothing about a file that has changed since.
    space.write("class/s2.cpp", maze_solution(2));
    find_similar(space);
    EXPECT_THAT(listed_pairs(space, false), Each(Not(HasSubstr("wrong answer"))));
}

TEST(Similar, BrokenCodeIsComparedAndBadFilesAreNamed) {
    const Workspace space;
    write_honest_class(space);
    space.write("class/=broken/main.cpp",
                replace_all(maze_solution(5), "q.pop();", "q.pop()") + "}} (\"");
    space.write("class/binary/main.cpp", read_file("/bin/sh"));
    space.write("class/s07/main.cpp", "#include \"table.h\"\n" + maze_solution(7));
    space.write("class/s07/table.h", "int t[] = {" + std::string(300'000, '1') + "};\n");
    EXPECT_THAT(find_similar(space).out,
                AllOf(HasSubstr("binary: main.cpp is a binary file"),
                      HasSubstr("s07: table.h is skipped"), HasSubstr("21 programs compared")));
    EXPECT_THAT(listed_pairs(space), ElementsAre(testing::StartsWith("'=broken s05")));
}

TEST(Similar, HiddenNamesAreLeftOutAndTheNamedReportStays) {
    const Workspace space;
    const std::string signed_work =
        "// Jane Quux (s20261013), 김철수입니다, with Jose and Xyzzy\n#include \"QuuxHW3.h\"\n"
        "const char* by = \"written by Jane Quux alone\";\nint MAX, walker;\n"
        "Name: Jane Quux\n#ifdef NEVER\nWritten by Jane Quux\n#endif\n" +
        maze_solution(5);
    space.write("class/Jane Quux_4021_assignsubmission_file/JaneQuuxHW3.cpp", signed_work);
    space.write("class/Max Walker_4022_assignsubmission_file/maze.cpp", signed_work + "\n");
    space.write("class/José Plugh_4023_assignsubmission_file/main.cpp", std::string(9, '\0'));
    space.write("zork/xyzzy.cpp", maze_solution(5));
    find_similar(space, {"--past", "zork"});
    const std::string named = space.read("out/similar.html") + space.read("out/similar.csv");
    EXPECT_THAT(named, HasSubstr("Jane Quux"));

    const Outcome outcome = find_similar(space, {"--past", "zork", "--hide-names"});
    const std::string page = space.read("out/similar-hidden.html");
    for (const std::string& text :
         {outcome.out + outcome.err, page, space.read("out/similar-hidden.csv")})
        EXPECT_THAT(to_lower(text),
                    AllOf(HasSubstr("student 1"),
                          Not(ContainsRegex("quux|zork|plugh|xyzzy|jose|김|20261013|402[123]"))));
    EXPECT_THAT(page, AllOf(HasSubstr("data-line=\"4\"><code>int MAX, walker;"),
                            HasSubstr("The same rare string</li>")));
    EXPECT_THAT(space.read("out/similar-key.csv"),
                AllOf(ContainsRegex("Student [123],4021,Jane Quux"), HasSubstr("zork/xyzzy")));
    EXPECT_EQ(space.read("out/similar.html") + space.read("out/similar.csv"), named);

    const std::string key = space.read("out/similar-key.csv");
    remove_tree(space.path("class/Max Walker_4022_assignsubmission_file"));
    space.write("class/Al New_4024_assignsubmission_file/maze.cpp", maze_solution(1));
    find_similar(space, {"--past", "zork", "--hide-names"});
    EXPECT_THAT(space.read("out/similar-key.csv"),
                testing::StartsWith(key + "Student 4,4024,Al New"));
    EXPECT_THAT(space.read("out/similar-key.csv"), Not(HasSubstr("Student 5")));
}

TEST(Similar, AFileOfTheUsersIsNotWrittenOver) {
    const Workspace space;
    write_honest_class(space, 2);
    find_similar(space);
    const std::string with_notes = space.read("out/similar.csv") + "Talked to both.\n";
    space.write("out/similar.csv", with_notes);
    EXPECT_THAT(find_similar(space).err, HasSubstr("kept in out/replaced"));
    EXPECT_THAT(files_under(space.path("out/replaced")), ElementsAre("similar.csv"));
    EXPECT_EQ(space.read("out/replaced/similar.csv"), with_notes);
}

TEST(Similar, ACanvasGroupThatIsGradedIndividuallyHasOneProgram) {
    const Workspace space;
    for (const char* start : {"doejane_11_9001", "roerick_12_9001", "poeann_13_9002"})
        space.write(fmt::format("class/{}_main.cpp", start), maze_solution(1));
    find_similar(space);
    EXPECT_THAT(listed_pairs(space), ElementsAre(testing::StartsWith("11 13")));
    EXPECT_THAT(space.read("out/similar.csv"), HasSubstr("doejane & roerick"));
}

TEST(Similar, IdenticalFilesAreCalledSoAndManyLeadsHideNoNearMiss) {
    const Workspace space;
    write_honest_class(space);
    for (int i = 1; i <= 6; ++i) space.write(fmt::format("class/t{}/own.cpp", i), maze_solution(i));
    EXPECT_THAT(find_similar(space).out, ContainsRegex("100.0 +s06 +t6 +identical files"));
    const std::string page = space.read("out/similar.html");
    EXPECT_THAT(page, AllOf(HasSubstr("identical files"), HasSubstr("The closest of the rest"),
                            HasSubstr("id=\"e1p11\""), Not(HasSubstr("id=\"e1p12\""))));
}

TEST(Similar, ARepositoryOfAnotherTermIsItsOwnersOwnPast) {
    const Workspace space;
    space.write("class/hw3-f26-jdoe/main.cpp", maze_solution(1));
    space.write("class/hw3-f26-ann-lee/main.cpp", maze_solution(2));
    space.write("old/hw3-f25-jdoe/main.cpp", maze_solution(1));
    space.write("old/hw3-f25-bo-lee/main.cpp", maze_solution(2));
    EXPECT_THAT(find_similar(space, {"--past", "old"}).out,
                ContainsRegex("taken for earlier work.*hw3-f25-jdoe\\."));
    EXPECT_THAT(listed_pairs(space),
                ElementsAre(testing::StartsWith("hw3-f26-ann-lee old/hw3-f25-bo-lee")));
}

TEST(Similar, NoBreakSpacesAreSpaces) {
    const Workspace space;
    write_honest_class(space, 5);
    space.write("class/paster/main.cpp", maze_solution(5));
    const Outcome plain = find_similar(space);
    space.write("class/paster/main.cpp", replace_all(maze_solution(5), " ", "\u00a0"));
    EXPECT_EQ(find_similar(space).out, plain.out);
}

TEST(Similar, AGradebookFindsAStudentsOwnPast) {
    const Workspace space;
    space.write(
        "book.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,HW (1)\n\"Quux, Ada\",11,20264021,plugh,A,\n"
        "\"Zork, Bo\",12,20264022,xyzzy,A,\n");
    space.write("class/quuxada_11_901_AdaQuux.cpp", maze_solution(5));
    space.write("class/zorkbo_12_902_maze.cpp", maze_solution(5));
    space.write("old/20264021.cpp", maze_solution(5));
    find_similar(space, {"--gradebook", "book.csv", "--past", space.path("old")});
    EXPECT_THAT(listed_pairs(space), UnorderedElementsAre(testing::StartsWith("11 12"),
                                                          testing::StartsWith("12 old/20264021")));
}

TEST(Similar, OtherProgramsInAFolderNeitherHideACopyNorMakeOne) {
    const Workspace space;
    write_honest_class(space);
    for (const int i : {5, 31, 32})
        space.write(fmt::format("class/hoarder/try{}.cpp", i), maze_solution(i));
    for (const int i : {33, 34}) {
        space.write(fmt::format("class/keeper{}/maze.cpp", i), maze_solution(i));
        space.write(fmt::format("class/keeper{}/lecture.cpp", i), maze_solution(35));
    }
    for (const int i : {7, 36, 37})
        space.write(fmt::format("web/maze/{}.cpp", i), maze_solution(i));
    space.write("class/other-language/main.py", "print(1)\n");
    EXPECT_THAT(find_similar(space, {"--past", "web"}).out,
                AllOf(HasSubstr("hoarder: try5.cpp"), HasSubstr("  other-language: ")));
    EXPECT_THAT(listed_pairs(space), UnorderedElementsAre(testing::StartsWith("hoarder s05"),
                                                          testing::StartsWith("s07 web/")));
}

TEST(Similar, AHelperThatWouldBeLinkedIsComparedAndThinsOutNothing) {
    const Workspace space;
    space.add_exercise("sum", sum_cases, "submit: [main.cpp]");
    const auto hand_in = [&](const std::string& who, int own, int helper) {
        space.write("class/" + who + "/main.cpp",
                    "int solve();\nint solved = solve();\n" + maze_solution(own));
        space.write("class/" + who + "/help.cpp",
                    replace_all(maze_solution(helper), "main", "solve"));
        space.write("class/" + who + "/lecture.cpp", replace_all(maze_solution(9), "main", "demo"));
    };
    hand_in("ann", 1, 5);
    hand_in("bo", 2, 5);
    hand_in("cy", 3, 6);
    hand_in("di", 3, 7);
    find_similar(space, {}, "sum");
    EXPECT_THAT(listed_pairs(space),
                UnorderedElementsAre(testing::StartsWith("ann bo"),
                                     ContainsRegex("cy di .?identical files")));
    EXPECT_THAT(space.read("out/similar.csv"), HasSubstr("ann,bo,help.cpp,help.cpp"));
}

TEST(Similar, AShortSolutionThatWentRoundTheClassStandsOut) {
    const Workspace space;
    write_honest_class(space);
    for (int i = 0; i < 15; ++i) {
        space.write(fmt::format("class/ring{}.cpp", i), R"(int main() {
            long long a, b, steps = 1;
            scanf("%lld %lld", &a, &b);
            while (b > a) {
                if (b % 10 == 1) b /= 10;
                else if (b % 2 == 0) b /= 2;
                else break;
                ++steps;
            }
            printf("%lld\n", a == b ? steps : -1);
        })");
    }
    find_similar(space);
    EXPECT_THAT(space.read("out/similar.html"), HasSubstr("A group of 15"));
}

}  // namespace
}  // namespace grader::e2e
