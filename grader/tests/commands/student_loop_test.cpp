// show, start and check --watch.
#include <sys/stat.h>

#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

class StudentLoop : public testing::Test {
protected:
    StudentLoop() {
        space.add_sum();
        space.write("exercises/sum/statement.md", "# Sum\n\nAdd `a`\nand `b`.\n");
        space.write("exercises/sum/starter.cpp", "// yours\n");
    }

    /// Its output goes to mine/log, among the files that it watches.
    Process watch(const std::string& path, const Args& options = {}) const {
        space.write("mine/log", "");
        Args args{"check", "sum", path, "--watch", "--no-explain", "--format", "json"};
        args.insert(args.end(), options.begin(), options.end());
        return space.start(args, {.wrapper = {"sh", "-c", "exec \"$@\" >mine/log 2>&1", "sh"}});
    }

    Args log_lines(std::string_view start) const {
        Args lines = split_lines(space.read("mine/log"));
        std::erase_if(lines, [&](const std::string& line) { return !line.starts_with(start); });
        return lines;
    }

    bool reaches_round(std::size_t round) const {
        return eventually([&] { return log_lines("Watching").size() >= round; });
    }

    std::vector<double> scores() const {
        constexpr std::string_view key = "  \"score\":";
        std::vector<double> found;
        for (const std::string& line : log_lines(key))
            found.push_back(std::stod(line.substr(key.size())));
        return found;
    }

    static void stop(Process& process) {
        process.press_ctrl_c();
        EXPECT_EQ(process.wait().signal, SIGINT);
    }

    Workspace space;
};

TEST_F(StudentLoop, ShowGivesTheStatementLimitsAndPoints) {
    EXPECT_EQ(space.run({"show", "sum"}).out, R"(Sum
===

Add `a` and `b`.

Grading
-------

Each case may use 2 s of CPU time and 256 MiB of memory.

group    points  cases
samples      40      2
large        60      1  hidden
)");
}

TEST_F(StudentLoop, ShowReadsAnyEncoding) {
    for (const char* encoding : {"UTF-8", "UTF-16", "CP949"}) {
        space.write("exercises/sum/statement.ko.md",
                    transcode("# 합\r\n\r\n두 수를\r\n더합니다.", "UTF-8", encoding).value_or(""));
        EXPECT_THAT(space.run({"show", "sum", "--lang", "ko"}).out,
                    testing::StartsWith("합\n==\n\n두 수를 더합니다.\n"));
    }
}

TEST_F(StudentLoop, ShowSaysWhatIsMissingAndFallsBack) {
    const Outcome french = space.run({"show", "sum", "--lang", "fr"});
    EXPECT_EQ(french.exit_code, 0);
    EXPECT_THAT(french.err, HasSubstr("no statement.fr.md; showing statement.md"));
    EXPECT_THAT(french.out, HasSubstr("Add `a`"));
    fs::remove(space.path("exercises/sum/statement.md"));
    const Outcome bare = space.run({"show", "sum"});
    EXPECT_THAT(bare.err, HasSubstr("no statement.md"));
    EXPECT_THAT(bare.out, AllOf(HasSubstr("The sum exercise"), HasSubstr("samples")));
}

TEST_F(StudentLoop, TheBankFitsEightyColumns) {
    for (const fs::path& folder : list_folder(GRADER_SOURCE_DIR "/exercises")) {
        if (!fs::is_directory(folder)) continue;
        for (const char* language : {"en", "ko"}) {
            const Outcome shown = space.run(
                {"show", folder.filename(), "--lang", language, "--course", GRADER_SOURCE_DIR});
            EXPECT_EQ(shown.exit_code, 0) << shown;
            EXPECT_GT(split_lines(shown.out).size(), 10U) << shown;
            for (const std::string& line : split_lines(shown.out))
                EXPECT_TRUE(display_width(line) <= 80 || line.starts_with("    ")) << line;
        }
    }
}

TEST_F(StudentLoop, StartWritesTheStarterAndNamesTheNextCommand) {
    const Outcome started = space.run({"start", "sum", "my work"});
    EXPECT_EQ(started.exit_code, 0);
    EXPECT_EQ(space.read("my work/sum.cpp"), "// yours\n");
    EXPECT_THAT(started.out, HasSubstr("grader check sum 'my work/sum.cpp' --watch\n"));
    fs::remove(space.path("exercises/sum/starter.cpp"));
    EXPECT_THAT(space.run({"start", "sum"}).err, HasSubstr("no starter.cpp"));
    EXPECT_THAT(space.read("sum.cpp"), HasSubstr("int main()"));
}

TEST_F(StudentLoop, StartNeverOverwrites) {
    space.write("plain/sum.cpp", "work");
    for (const char* folder : {"linked", "dangling"}) make_folders(space.path(folder));
    fs::create_symlink("../plain/sum.cpp", space.path("linked/sum.cpp"));
    fs::create_symlink("../absent.cpp", space.path("dangling/sum.cpp"));
    for (const char* folder : {"plain", "linked", "dangling", "plain/sum.cpp", "absent.cpp"})
        EXPECT_EQ(space.run({"start", "sum", folder}).exit_code, 2) << folder;
    EXPECT_EQ(space.read("plain/sum.cpp"), "work");
    EXPECT_FALSE(fs::exists(space.path("absent.cpp")));
}

TEST_F(StudentLoop, AMistypedIdGetsASuggestion) {
    space.write("a.cpp", right_sum);
    for (const Args& args :
         {Args{"show", "smu"}, Args{"start", "smu"}, Args{"check", "smu", "a.cpp", "--watch"}}) {
        const Outcome outcome = space.run(args);
        EXPECT_EQ(outcome.exit_code, 2);
        EXPECT_THAT(outcome.err, ContainsRegex("Did you mean .?sum")) << outcome;
    }
}

TEST_F(StudentLoop, WatchSeesEveryWayOfSaving) {
    space.write("mine/a.cpp", narrow_sum);
    Process process = watch("mine/a.cpp");
    ASSERT_TRUE(reaches_round(1));
    space.write("mine/a.cpp", right_sum);
    ASSERT_TRUE(reaches_round(2));
    write_atomically(space.path("mine/a.cpp"), narrow_sum);
    ASSERT_TRUE(reaches_round(3));
    fs::remove(space.path("mine/a.cpp"));
    ASSERT_TRUE(reaches_round(4));
    EXPECT_THAT(log_lines("mine/a.cpp: error"), testing::SizeIs(1));
    space.write("mine/a.cpp", right_sum);
    ASSERT_TRUE(reaches_round(5));
    // A write through a hard link elsewhere changes nothing in the folder itself.
    fs::create_hard_link(space.path("mine/a.cpp"), space.path("exercises/far.cpp"));
    space.write("exercises/far.cpp", narrow_sum);
    ASSERT_TRUE(reaches_round(6));
    stop(process);
    EXPECT_THAT(scores(), ElementsAre(40, 100, 40, 100, 40));
}

TEST_F(StudentLoop, WatchFollowsNewSubFoldersAndIgnoresAllButChangedSources) {
    space.write("mine/a.cpp", "#include \"deep/er/sum.h\"\n");
    Process process = watch("mine");
    ASSERT_TRUE(reaches_round(1));
    space.write("mine/deep/er/sum.h", narrow_sum);
    ASSERT_TRUE(reaches_round(2));
    space.write("mine/deep/er/sum.h", narrow_sum);
    space.write("mine/.#a.cpp", "an editor's lock");
    space.write("mine/notes.txt", "notes");
    EXPECT_FALSE(eventually([&] { return log_lines("---").size() > 1; }, std::chrono::seconds(2)));
    space.write("mine/deep/er/sum.h", right_sum);
    ASSERT_TRUE(reaches_round(3));
    stop(process);
    EXPECT_THAT(scores(), ElementsAre(0, 40, 100));
}

TEST_F(StudentLoop, WatchKeepsASaveMadeWhileGrading) {
    space.write("mine/a.cpp", narrow_sum);
    // A round cannot end before its result is read from this pipe.
    ASSERT_EQ(mkfifo(space.path("result").c_str(), 0600), 0);
    Process process = watch("mine/a.cpp", {"-o", "result"});
    const auto next_score = [&] {
        return space.start_program({"cat", "result"}).wait().json()["score"].get<double>();
    };
    EXPECT_EQ(next_score(), 40);
    space.write("mine/a.cpp", right_sum);
    ASSERT_TRUE(eventually([&] { return !log_lines("--- Changed").empty(); }));
    space.write("mine/a.cpp", narrow_sum);
    EXPECT_EQ(next_score(), 100);
    EXPECT_EQ(next_score(), 40);
    stop(process);
}

TEST_F(StudentLoop, WatchOutlivesAResultThatCannotBeWritten) {
    space.write("mine/a.cpp", narrow_sum);
    space.write("out", "a file in the folder's way");
    Process process = watch("mine/a.cpp", {"-o", "out/result.json"});
    ASSERT_TRUE(reaches_round(1));
    EXPECT_THAT(space.read("mine/log"), HasSubstr("error: cannot"));
    fs::remove(space.path("out"));
    space.write("mine/a.cpp", right_sum);
    ASSERT_TRUE(reaches_round(2));
    stop(process);
    EXPECT_EQ(Json::parse(space.read("out/result.json"))["score"], 100);
}

TEST_F(StudentLoop, ATerminalShowsEachGroupUntilTheReportReplacesThem) {
    space.write("a.cpp", narrow_sum);
    const Args check{"check", "sum", "a.cpp"};
    const std::string screen =
        space
            .run(check, {.env = {{"TERM", "xterm"}},
                         .wrapper = {"sh", "-c", "script -qc \"$*\" typescript", "sh"}})
            .out;
    const std::size_t erasing = screen.find("\x1b[3A\x1b[J");
    ASSERT_NE(erasing, std::string::npos) << screen;
    EXPECT_THAT(screen.substr(0, erasing), ContainsRegex("40 / 40.*0 / 60.*Score: 40 / 100"));
    EXPECT_THAT(screen.substr(erasing), ContainsRegex("40 / 40.*0 / 60"));
    EXPECT_THAT(space.run(check).err, Not(HasSubstr("40 / 40")));
}

}  // namespace
}  // namespace grader::e2e
