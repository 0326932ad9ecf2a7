// Every mark and comment that was saved can be had back, whatever was replaced or deleted.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

constexpr std::string_view homework_with_style =
    "format: 1\ntitle: HW\nexercises: [{id: sum, points: 80}]\nmanual: [{id: style, points: 20}]\n";
constexpr std::string_view saved_marks =
    "student,style,comment,#marker\nkim,18,Well named,A\nlee,10,Too narrow,B\n";
/// As the marking page writes it.
constexpr std::string_view saved_log =
    R"({"format":1,"number":1,"notes":[{"student":"kim","after":{"notes":[{"text":"Why long?","line":{"exercise":"sum","file":"sum.cpp","number":3,"text":"long long a, b;"}}]}}]})"
    "\n";

class CopiesOfMarks : public testing::Test {
protected:
    CopiesOfMarks() {
        space.add_sum();
        space.write("hw.yaml", homework_with_style);
        space.write("class/kim/sum.cpp", right_sum);
        space.write("class/lee/sum.cpp", narrow_sum);
        space.write("out/marks.csv", saved_marks);
        space.write("out/marks.review.jsonl", saved_log);
    }

    /// All that it printed. `review` is stopped once it has started.
    std::string run(const std::string& command, const Launch& launch = {}) const {
        Process process = space.start(split_words(command), launch);
        if (command.starts_with("review")) {
            eventually([&] { return process.has_ended() || !process.printed().empty(); });
            process.press_ctrl_c();
        }
        const Outcome outcome = process.wait();
        EXPECT_EQ(outcome.exit_code, 0) << command << "\n" << outcome;
        return outcome.out + outcome.err;
    }
    std::string grade(const Launch& launch = {}) const {
        return run("grade hw.yaml class --out out --no-explain", launch);
    }
    std::string all_under(const fs::path& folder) const {
        std::string text;
        for (const std::string& file : files_under(space.path(folder)))
            text += space.read(folder / file);
        return text;
    }
    void expect_marked() const {
        EXPECT_THAT(space.sheet({"score"}), ElementsAre("98", "42"));
        EXPECT_THAT(space.read("out/feedback/kim.html"),
                    AllOf(HasSubstr("Well named"), HasSubstr("Why long?")));
    }
    void remove(const fs::path& path) const { remove_tree(space.path(path)); }

    Workspace space;
    const fs::path state = space.path("../home/.local/state/grader");
};

TEST_F(CopiesOfMarks, EveryCommandTellsOfAnOldFileAndKeepsWhatItReplaced) {
    run("grade hw.yaml class --out 1 --shard 1/1 --no-explain");
    for (const std::string command : {"grade hw.yaml class --out out --no-explain", "review out",
                                      "term out --out term", "merge 1 --out out"}) {
        const std::string comment = "Before " + split_words(command)[0];
        space.write("out/marks.csv", replace_all(saved_marks, "Well named", comment));
        grade();
        space.write("out/marks.csv", "student,style,comment\nkim,5,\nlee,10,Too narrow\n");
        EXPECT_THAT(run(command),
                    AllOf(HasSubstr("kim: 98 -> 85: the mark for style went from 18 to 5"),
                          HasSubstr("kim: comment was \"" + comment + "\", and is now blank"),
                          HasSubstr("kept in out/history/marks/"), Not(HasSubstr("  lee: "))));
        EXPECT_THAT(all_under("out/history/marks"), HasSubstr("kim,18," + comment + ",A"));
    }
    const Args history = files_under(space.path("out/history"));
    EXPECT_THAT(run("review out") + grade(), Not(HasSubstr("replaced")));
    EXPECT_EQ(files_under(space.path("out/history")), history);
}

TEST_F(CopiesOfMarks, CommentsOnLinesFollowTheMarksFileAndOutliveTheirLog) {
    grade();
    remove("out/marks.review.jsonl");
    EXPECT_THAT(run("review out"), HasSubstr("were brought back"));
    expect_marked();

    fs::rename(space.path("out/marks.csv"), space.path("hw.csv"));
    space.write("hw.yaml", fmt::format("{}marks: hw.csv\n", homework_with_style));
    grade();
    expect_marked();
    EXPECT_EQ(space.read("hw.review.jsonl"), saved_log);

    make_folders(space.path("elsewhere"));
    fs::rename(space.path("hw.csv"), space.path("elsewhere/marks.csv"));
    space.write("hw.yaml", homework_with_style);
    run("grade hw.yaml class --out elsewhere --no-explain");
    EXPECT_THAT(space.read("elsewhere/feedback/kim.html"), HasSubstr("Why long?"));

    space.write("elsewhere/marks.review.jsonl", replace_all(saved_log, "Why long?", "Another's"));
    EXPECT_THAT(run("review elsewhere"), HasSubstr("is not the log that was here before"));
    EXPECT_THAT(all_under("elsewhere/history/marks"), HasSubstr("Why long?"));
}

TEST_F(CopiesOfMarks, ADeletedFolderGetsItsMarkingBackFromAPrivateCopy) {
    grade();
    for (const auto& entry : fs::recursive_directory_iterator(state)) {
        EXPECT_EQ(entry.status().permissions(), fs::perms(entry.is_directory() ? 0700 : 0600))
            << entry.path();
    }
    EXPECT_EQ(read_file(state / "marks/.gitignore"), "*\n");
    remove("out");
    remove_tree(space.cache());
    EXPECT_THAT(grade(), HasSubstr("The earlier marking of these submissions was brought back"));
    expect_marked();
    EXPECT_EQ(space.read("out/marks.csv"), saved_marks);
    EXPECT_THAT(grade(), Not(HasSubstr("brought back")));

    // A file with a mistake is refused, and its other rows are kept all the same.
    space.write("out/marks.csv", "student,style,comment\nkim,19,Later\nlee,10,\nkmi,1,\n");
    EXPECT_EQ(space.grade("hw.yaml").exit_code, 2);
    remove("out");
    space.write("class/lee/sum.cpp", right_sum);
    EXPECT_THAT(grade(), HasSubstr("the files of lee have changed"));
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("99", "90"));

    remove("out");
    remove_tree(state);
    grade();
    EXPECT_THAT(space.sheet({"status"}), Each("pending"));
}

TEST_F(CopiesOfMarks, OtherWorkInAFolderOfTheSameNameNeitherTakesThemNorEndsThem) {
    space.write("class/park/sum.cpp", right_sum);
    grade();
    const auto grade_anew = [&](const std::string& what) {
        remove("out");
        return run("grade " + what + " --out out --no-explain");
    };
    space.add_exercise("add", sum_cases);
    space.write("next.yaml", replace_all(homework_with_style, "sum", "add"));
    grade_anew("next.yaml class");
    EXPECT_THAT(space.sheet({"status"}), Each("pending"));

    space.write("one/lee/sum.cpp", narrow_sum);
    grade_anew("hw.yaml one");
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("42"));

    space.write("next-year/kim/sum.cpp", narrow_sum);
    space.write("next-year/lee/sum.cpp", right_sum);
    EXPECT_THAT(grade_anew("hw.yaml next-year"), HasSubstr("had marks for other submissions"));
    EXPECT_THAT(space.sheet({"status"}), Each("pending"));

    grade();
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("98", "42", ""));
}

TEST_F(CopiesOfMarks, ThoseWhoWereLeftOutOfAGradingGetTheirRowsBack) {
    space.write("one/lee/sum.cpp", narrow_sum);
    // Lee is half of the class at first, and then less.
    for (const bool is_large : {false, true}) {
        if (is_large) space.write("class/park/sum.cpp", right_sum);
        grade();
        remove("out");
        run("grade hw.yaml one --out out --no-explain");
        EXPECT_THAT(grade(), HasSubstr("had no row for kim, so their marks were brought back"));
        EXPECT_THAT(space.read("out/index.html"),
                    HasSubstr("kim  \" data-statuses=\"graded attention"));
        EXPECT_THAT(space.sheet({"student", "score"}),
                    AllOf(Contains("kim,98"), Contains("lee,42")));
    }
    space.write("out/marks.csv", "student,style\nlee,10\n");
    grade();
    EXPECT_THAT(space.sheet({"score"}), ElementsAre("", "42", ""));
}

TEST_F(CopiesOfMarks, CommentsOnLinesFollowANewKeyOnlyToTheirOwner) {
    space.write("class/lee/sum.cpp", right_sum);
    grade();
    const auto rekey = [&](const Args& from, const Args& to, std::string_view rows) {
        for (std::size_t i = 0; i < from.size(); ++i)
            fs::rename(space.path("class/" + from[i]), space.path("class/" + to[i]));
        space.write("out/marks.csv", fmt::format("student,style,comment\n{}", rows));
        return grade();
    };
    // The files are the same, so first the rows tell the two apart, and then the keys.
    EXPECT_THAT(rekey({"kim", "lee"}, {"22", "11"}, "22,18,Well named\n11,10,Too narrow\n"),
                AllOf(HasSubstr("new key: kim to 22."), Not(HasSubstr("nobody"))));
    EXPECT_THAT(space.read("out/feedback/22.html"), HasSubstr("Why long?"));
    EXPECT_THAT(rekey({"22", "11"}, {"s22", "s11"}, ""),
                HasSubstr("The marks of 11 and 22 count for nobody"));
    EXPECT_THAT(grade(), Not(HasSubstr("new key")));
    EXPECT_THAT(space.read("out/feedback/s22.html"), HasSubstr("Why long?"));
    EXPECT_THAT(space.read("out/feedback/s11.html"), Not(HasSubstr("Why long?")));

    const std::string named = "1 student that this grading does not have: s22.";
    EXPECT_THAT(rekey({"s22"}, {"park"}, ""), HasSubstr(named));
    EXPECT_THAT(run("review out"), HasSubstr(named));
    EXPECT_THAT(all_under("out/feedback"), Not(HasSubstr("Why long?")));

    // A gradebook says whose a folder is, so the row follows too.
    rekey({"park"}, {"Park_4021"}, "Park_4021,18,\n");
    space.write("book.csv", "student,HW\n4021,\ns11,\n");
    EXPECT_THAT(run("grade hw.yaml class --out out --no-explain --gradebook book.csv --column HW"),
                AllOf(HasSubstr("keys: Park_4021 to 4021."), Not(HasSubstr("count for nobody"))));
    EXPECT_EQ(space.read("out/marks.csv"), "student,style,comment\n4021,18,\n");
    EXPECT_THAT(space.sheet({"student", "score"}), Contains("4021,98"));
}

TEST_F(CopiesOfMarks, AnAdjustmentComesBackWithoutManualPartsOrRubric) {
    space.write("hw.yaml", "format: 1\nexercises: [sum]\n");
    space.write("out/marks.csv", "student,adjust,comment\nkim,-30,copied\n");
    space.write("out/marks.review.jsonl", "");
    grade();
    for (const char* lost : {"out", "out/marks.review.jsonl"}) {
        remove(lost);
        EXPECT_THAT(grade(), HasSubstr("brought back"));
        EXPECT_THAT(space.sheet({"score"}), ElementsAre("70", "40"));
    }
}

TEST_F(CopiesOfMarks, AVersionThatCannotBeReadIsNamedAndNotRestored) {
    grade();
    space.write("out/marks.csv", "PK\x03\x04 a workbook");
    EXPECT_EQ(space.grade("hw.yaml").exit_code, 2);
    remove("out/marks.csv");
    EXPECT_THAT(grade(), HasSubstr("marks-2.csv was skipped"));
    expect_marked();
}

TEST_F(CopiesOfMarks, AFolderFromAnOldBackupIsToldOf) {
    grade();
    fs::copy(space.path("out"), space.path("backup"), fs::copy_options::recursive);
    space.write("out/marks.csv", replace_all(saved_marks, "Well named", "Since the backup"));
    grade();
    remove("out");
    fs::rename(space.path("backup"), space.path("out"));
    EXPECT_THAT(grade(), HasSubstr("not those that you last had in it"));
    EXPECT_THAT(all_under(state), HasSubstr("Since the backup"));
}

TEST_F(CopiesOfMarks, ErasingReachesThoseOfThisFolderAlone) {
    space.write("other/marks.csv", replace_all(saved_marks, "Well named", "Of the other"));
    run("grade hw.yaml class --out other --no-explain");
    grade();
    fs::copy(space.path("out"), space.path("trial"), fs::copy_options::recursive);
    run("erase trial kim");
    EXPECT_THAT(all_under(state), AllOf(HasSubstr("Well named"), HasSubstr("Of the other")));
    fs::rename(space.path("out"), space.path("moved"));
    run("erase moved kim");
    EXPECT_THAT(all_under(state), AllOf(Not(HasSubstr("Well named")), HasSubstr("Of the other")));
}

TEST_F(CopiesOfMarks, WithoutAHomeToWriteInTheFolderStillKeepsItsOwn) {
    const Launch homeless{
        .env = {{"HOME", space.path("hw.yaml")}, {"XDG_CACHE_HOME", space.cache()}}};
    EXPECT_THAT(grade(homeless), HasSubstr("No copy of the marks could be kept outside"));
    remove("out/marks.csv");
    remove("out/marks.review.jsonl");
    grade(homeless);
    expect_marked();
}

}  // namespace
}  // namespace grader::e2e
