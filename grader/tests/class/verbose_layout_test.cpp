// What --verbose says of a download's layout, its owners, and each student's files.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

/// The log of grading `class`. The sources in these tests are blank or hold no program, which
/// keeps the compiler's share small.
std::string layout_log(const Workspace& space, const std::string& id, Args options = {}) {
    options.emplace_back("--verbose");
    return space.grade(id, options).err;
}

void expect_logged(const std::string& log, const Args& sentences) {
    for (const std::string& sentence : sentences) EXPECT_THAT(log, HasSubstr(sentence));
}

TEST(VerboseLayout, SaysWhyTheRootAndTheLayoutWereChosenAndFilesSkipped) {
    const Workspace space;
    space.add_sum();
    for (const std::string name :
         {"notes.txt", "submissions/README.md", "submissions/.DS_Store", "submissions/lee.cpp",
          "submissions/kim/sum.cpp", "submissions/kim/report.pdf",
          "submissions/kim/out/CMakeCache.txt"})
        space.write("class/" + name, "\n");
    expect_logged(layout_log(space, "sum"),
                  {"submissions is taken for a folder around the class, because",
                   "the students are looked for in submissions, because",
                   "the layout is plain, because no name fits the pattern of any LMS.",
                   "notes.txt is skipped, because it lies outside the class's folder.",
                   "README.md is skipped, because it holds no code",
                   ".DS_Store is skipped, because it is hidden",
                   "kim: the attempt's files come from kim, because",
                   "kim: report.pdf is skipped, because it is not named as C++",
                   "kim: out is skipped, because it is a build folder",
                   "lee: sum: lee.cpp is matched, because there is no other exercise."});
    expect_logged(layout_log(space, "sum", {"--layout", "plain"}),
                  {"the layout is plain, because --layout names it."});
    EXPECT_THAT(space.grade("sum").err, Not(HasSubstr("verbose:")));
}

TEST(VerboseLayout, SaysWhichUploadsAndAttemptsCount) {
    const Workspace canvas;
    canvas.add_sum();
    canvas.write("class/doe_4021_900_sum.cpp", "\n");
    canvas.write("class/doe_4021_901_sum-1.cpp", "\n");
    canvas.write("class/roe_4022_902_sum.cpp", "\n");
    expect_logged(layout_log(canvas, "sum"),
                  {"the layout is canvas, because 3 of 3 names fit Canvas's pattern",
                   "4021: sum-1.cpp is read as sum.cpp, because",
                   "4021: sum.cpp is skipped, because sum-1.cpp is a later upload of it."});

    const Workspace blackboard;
    blackboard.add_sum();
    blackboard.write("class/HW_jdoe_attempt_2026-10-04-10-00-00_old.cpp", "\n");
    blackboard.write("class/HW_jdoe_attempt_2026-10-05-10-00-00_new.cpp", "\n");
    expect_logged(layout_log(blackboard, "sum"),
                  {"jdoe: the attempt of 2026-10-05 10:00", "counts, because it is the latest.",
                   "jdoe: the attempt's files come from new.cpp, because the Blackboard download"});
}

TEST(VerboseLayout, SaysWhatTheGradebookAndTheTeamsDecided) {
    const Workspace space;
    space.add_sum();
    space.write("hw.yaml", "format: 1\nexercises: [{id: sum}]\nteams: {red: [ann, bob]}\n");
    for (const std::string name : {"hw3-jdoe", "hw3-rroe", "red"})
        space.write("class/" + name + "/sum.cpp", "\n");
    space.write(
        "book.csv",
        transcode("\ufeffLogin,Grade\njdoe,\nrroe,\nann,\nbob,\n", "UTF-8", "UTF-16LE").value());
    expect_logged(
        layout_log(space, "hw.yaml", {"--gradebook", "book.csv"}),
        {"the work of hw3-jdoe goes to jdoe, because its name holds that id from the gradebook.",
         "the work of red goes to ann, bob, because `teams` in the assignment file",
         "book.csv is read as UTF-16LE, because its byte order mark"});
}

TEST(VerboseLayout, SaysWhyEachFileWasMatchedAndHowItWasDecoded) {
    const Workspace space;
    space.add_sum();
    space.add_exercise("other", sum_cases);
    space.write("hw.yaml", "format: 1\nexercises: [{id: sum}, {id: other}]\n");
    space.write("class/lee.cpp", "\n");
    space.write("class/kim/sum.cpp", "#include \"add.h\"\n");
    space.write("class/kim/add.h", transcode("// 두 수를 더한다\n", "UTF-8", "CP949").value());
    space.write("class/kim/other/a.cpp", "\n");
    expect_logged(
        layout_log(space, "hw.yaml"),
        {"kim: sum: sum.cpp is matched, because its name fits sum.cpp",
         "kim: sum: add.h is matched, because a matched file may include it.",
         "kim: other: other/a.cpp is matched, because its folder is named after the exercise.",
         "kim: other: add.h is skipped, because no matched file names it",
         "lee: sum: lee.cpp is matched, because no file has this exercise's name",
         "kim: sum.cpp is read as UTF-8, because all of it is valid UTF-8.",
         "kim: add.h is read as CP949, because it is not UTF-8, no encoding was named"});
    expect_logged(layout_log(space, "hw.yaml", {"--encoding", "cp949"}),
                  {"because it is not UTF-8, and `encoding` or --encoding names cp949."});
}

}  // namespace
}  // namespace grader::e2e
