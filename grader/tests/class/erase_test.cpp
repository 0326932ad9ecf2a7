// Erasing one student, after which no byte of any file tells of them.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

/// The files under `folder` that hold any of the texts, in their bytes or in their path.
Args files_with_any(const fs::path& folder, const Args& texts) {
    Args found;
    for (const std::string& file : files_under(folder)) {
        const std::string bytes = file + read_file(folder / file);
        for (const std::string& text : texts) {
            if (contains(bytes, text)) found.push_back(file + ": " + text);
        }
    }
    return found;
}

TEST(Erase, LeavesNoByteOfTheStudentAndAllOfTheOthers) {
    const Workspace space;
    space.add_sum();
    space.write("hw.yaml",
                "format: 1\ntitle: HW\nexercises: [sum]\nmanual: [{id: style, points: 20}]\n"
                "marks: marks/hw.csv\ndue: 2026-10-05 12:00Z\nlate: {per_day: 10%}\n"
                "overrides: {771234: {score: 50, reason: PLANTED-reason}}\n");
    const std::string others = "\"Example, Ada\",1001,ada,,\n\"Sample, Bo\",1002,bo,,\n";
    const std::string header = "Student,ID,SIS Login ID,Quiz (1),HW (2)\n";
    space.write("book.csv", header + "\"Zzyzx, Quill\",771234,qzlogin,,\n" + others);
    space.write("class/exampleada_1001_9001_sum.cpp", right_sum);
    space.write("class/samplebo_1002_9002_sum.cpp", narrow_sum);
    const std::string marks = "student,style,comment\n1001,18,Kept comment\n1002,10,\n771234,5,";
    space.write(
        "marks/hw.review.jsonl",
        R"({"format":1,"number":1,"what":"Set comment to PLANTED-typed","student":"771234","notes":[{"student":"771234","after":{"notes":[{"text":"PLANTED-note"}]}}]})"
        "\n"
        R"({"format":1,"number":2,"notes":[{"student":"1001","after":{"notes":[{"text":"Kept note","line":{"exercise":"sum","file":"sum.cpp","number":3,"text":"long long a, b;"}}]}}]})"
        "\n");
    for (const std::string round : {"first", "second"}) {
        space.write("class/zzyzxquill_LATE_771234_9003_sum.cpp",
                    replace_all(narrow_sum, "%d", "PLANTED-" + round + " %d"));
        space.write("marks/hw.csv", marks + "PLANTED-comment " + round + "\n");
        ASSERT_EQ(space.grade("hw.yaml", {"--gradebook", "book.csv"}).exit_code, 0);
        for (const char* edited : {"out/feedback/771234.html", "out/index.html"})
            space.write(edited, space.read(edited) + "<!-- mine -->");
    }
    ASSERT_EQ(space.run({"similar", "hw.yaml", "class", "--out", "out"}).exit_code, 0);
    space.run({"similar", "hw.yaml", "class", "--out", "out", "--hide-names"});
    ASSERT_TRUE(fs::exists(space.path("out/similar-hidden.csv")));
    space.write("out/notes.txt", "Ask 771234.");
    const Args planted = {"PLANTED", "771234", "Zzyzx", "zzyzx", "Quill", "qzlogin"};
    const fs::path home = space.path("../home");
    for (const fs::path& place : {space.path("out/history"), space.path("out/replaced"),
                                  space.cache(), home / ".local", space.path("marks")})
        EXPECT_THAT(files_with_any(place, planted), Not(IsEmpty())) << place;

    EXPECT_THAT(space.run({"erase", "out", "77123"}).err, HasSubstr("no student \"77123\""));
    const Outcome erased = space.run({"erase", "out", "771234"});
    ASSERT_EQ(erased.exit_code, 0) << erased;
    EXPECT_THAT(erased.out, AllOf(HasSubstr("Erased 771234 (Zzyzx, Quill)"),
                                  HasSubstr("out/notes.txt"), HasSubstr("Out of reach")));
    EXPECT_FALSE(fs::exists(space.path("out/similar-hidden.csv")));
    fs::remove(space.path("out/notes.txt"));
    for (const fs::path& place : {space.path("out"), home, space.path("marks")})
        EXPECT_THAT(files_with_any(place, planted), IsEmpty());

    const Outcome returned = space.run({"return", "out", "--for", "canvas", "--out", "back.zip"});
    ASSERT_EQ(returned.exit_code, 0) << returned;
    EXPECT_EQ(space.read("out/gradebook.csv"),
              header + "\"Example, Ada\",1001,ada,,118\n\"Sample, Bo\",1002,bo,,50\n");
    EXPECT_THAT(space.read("out/grades.csv"), AllOf(HasSubstr("1001,118,"), HasSubstr("1002,50,")));
    EXPECT_THAT(space.read("out/feedback/1001.html"),
                AllOf(HasSubstr("Kept comment"), HasSubstr("Kept note")));
    EXPECT_FALSE(fs::exists(space.path("out/replaced/grades.csv")));
}

TEST(Erase, ReachesTheFilesOfAnUpgradedFolderAndSparesATeammate) {
    const Workspace space;
    // The folder has the name of one within it.
    fs::copy(GRADER_SOURCE_DIR "/grader/tests/data/release-2/course/graded", space.path("results"),
             fs::copy_options::recursive);
    const Outcome erased = space.run({"erase", "results", "1003"});
    ASSERT_EQ(erased.exit_code, 0) << erased;
    EXPECT_THAT(erased.out, HasSubstr("keep the work that they shared:\n  1004\n"));
    EXPECT_THAT(files_with_any(space.path("results"),
                               {"Placeholder", "placeholdercy", "\"1003\"", "1003,", "/1003"}),
                IsEmpty());
    ASSERT_EQ(space.run({"return", "results", "--for", "canvas", "--out", "back.zip"}).exit_code,
              0);
    EXPECT_THAT(space.read("results/grades.csv"), HasSubstr("1004,93,"));
    EXPECT_THAT(space.read("results/feedback/1004.html"), HasSubstr("scanf"));
    EXPECT_THAT(space.read("results/feedback/1001.html"), HasSubstr("Good: the read is checked."));
}

TEST(Erase, TakesTheirUploadsNameOutOfATeammatesResult) {
    const Workspace space;
    space.add_sum();
    space.write("hw.yaml", "format: 1\nexercises: [sum]\nteams: {Red: [zzyzx, lee]}\n");
    space.write("class/zzyzx.cpp", right_sum);
    space.write("class/lee.cpp", narrow_sum);
    space.grade("hw.yaml");
    ASSERT_EQ(space.run({"erase", "out", "zzyzx"}).exit_code, 0);
    EXPECT_THAT(space.read("out/results/lee/sum.json"), HasSubstr("ambiguous"));
    EXPECT_THAT(files_with_any(space.path("out"), {"zzyzx"}), IsEmpty());
}

TEST(Erase, SparesThePageAndTheSavedMarksOfAClassmate) {
    const Workspace space;
    space.add_sum();
    space.write("hw.yaml", "format: 1\nexercises: [sum]\nmanual: [{id: style, points: 20}]\n");
    for (const char* file : {"class/a:b.cpp", "class/a:b-2.cpp"}) space.write(file, right_sum);
    // As the marking page saves them, one after the other.
    std::string log;
    std::string marks = "student,style\na:b,\na:b-2,\n";
    for (const auto& [number, key] : {std::pair(1, "a:b"), {2, "a:b-2"}}) {
        const Json cell{{"student", key}, {"column", "style"}, {"after", "17"}};
        log += Json{{"format", 1}, {"number", number}, {"cells", {cell}}}.dump() + "\n";
        marks = replace_all(marks, std::string(key) + ",", std::string(key) + ",17");
        space.write("out/marks.review.jsonl", log);
        space.write("out/marks.csv", marks);
        ASSERT_EQ(space.grade("hw.yaml").exit_code, 0);
    }
    ASSERT_EQ(space.run({"erase", "out", "a:b"}).exit_code, 0);
    EXPECT_THAT(files_under(space.path("out/feedback")), ElementsAre("a%3Ab-2.html"));
    for (const char* gone : {"class/a:b.cpp", "out/marks.csv"}) fs::remove(space.path(gone));
    ASSERT_EQ(space.grade("hw.yaml").exit_code, 0);
    EXPECT_THAT(space.sheet({"student", "score"}), ElementsAre("a:b-2,117"));
}

}  // namespace
}  // namespace grader::e2e
