// Tests of finding the students and their files in a download.
#include "course/lms/download.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "course/intake/testing.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::lms {
namespace {

using namespace ::testing;
using Files = std::vector<intake::PackedFile>;
using Exercises = std::vector<AssignedExercise>;
using Lines = std::vector<std::string>;

const Exercises one_exercise{{"a-to-b", "atob.cpp"}};
const Exercises two_exercises{{"a-to-b", "atob.cpp"}, {"word-ladder", "ladder.cpp"}};

std::string program(int number, const std::string& header = {}) {
    return (header.empty() ? "" : "#include \"" + header + "\"\n") +
           fmt::format("int main() {{ return {}; }}\n", number);
}

std::string in_brief(const intake::MatchedFiles& matched) {
    const std::map<Reason, std::string> words{{Reason::ambiguous, "ambiguous"},
                                              {Reason::not_submitted, "missing"},
                                              {Reason::unreadable, "unreadable"},
                                              {Reason::disk_full, "disk_full"}};
    Lines parts;
    for (const Submission& submission : matched.submissions) {
        Lines names;
        for (const SourceFile& file : submission.files) names.push_back(file.name);
        const std::optional<FileProblem>& problem = submission.problem;
        parts.push_back(!problem          ? join(names, " ")
                        : problem->reason ? words.at(*problem->reason)
                                          : "CE");
    }
    return join(parts, " | ") + (matched.attention.empty() ? "" : " !");
}

class Intake : public Test {
protected:
    fs::path folder(const Files& files) {
        fs::path root = scratch_.path() / fmt::format("in{}", ++made_);
        for (const intake::PackedFile& file : files) {
            make_folders((root / file.name).parent_path());
            if (file.link.empty())
                write_file(root / file.name, file.content);
            else
                fs::create_symlink(file.link, root / file.name);
        }
        return root;
    }

    fs::path archive(const std::string& bytes) { return folder({{"all.zip", bytes}}) / "all.zip"; }

    /// A line for each student; `!` marks attention.
    static Lines read(const fs::path& path, const Exercises& exercises = one_exercise) {
        const Download download(path, {}, exercises);
        Lines lines;
        for (const HandIn& hand_in : download.hand_ins())
            lines.push_back(hand_in.student + ": " +
                            in_brief(download.read(lines.size(), exercises)));
        return lines;
    }

    /// Also expects the same when the class is packed or wrapped.
    Lines read_every_way(const Files& files, const Exercises& exercises = one_exercise) {
        Lines lines = read(folder(files), exercises);
        Files wrapped = files;
        for (intake::PackedFile& file : wrapped) file.name = "hw3-submissions/" + file.name;
        wrapped.push_back({"__MACOSX/hw3-submissions/._kim.cpp", "litter"});
        EXPECT_EQ(read(folder(wrapped), exercises), lines);
        EXPECT_EQ(read(archive(intake::packed(".zip", files)), exercises), lines);
        EXPECT_EQ(read(archive(intake::packed(".tar.gz", wrapped)), exercises), lines);
        EXPECT_EQ(read(folder({{"submissions.zip", intake::packed(".zip", files)}}), exercises),
                  lines);
        return lines;
    }

private:
    ScratchFolder scratch_;
    int made_ = 0;
};

TEST_F(Intake, CanvasNamesAreUndoneAndTheLatestUploadCounts) {
    const Files files{
        {"doejane_4021_900_atob-1.cpp", program(1, "graph.h")},
        {"doejane_4021_901_graph-2.h", "int f();"},
        {"doejane_LATE_4022_902_atob.cpp", program(2)},
        {"doejane_LATE_4022_1003_atob-1.cpp", program(3)},
        {"김_민수_4023_904_hw.zip", intake::packed(".zip", {{"src/atob.cpp", program(4)}})},
        {"lee_4024_905_report.pdf", "%PDF-"},
        {"anon_aB3xZ_906_atob.cpp", program(5, "part-1.h")},
        {"anon_aB3xZ_907_part-1.h", "int f();"}};
    EXPECT_THAT(read_every_way(files),
                ElementsAre("4021: atob.cpp graph.h", "4022: atob.cpp", "4023: src/atob.cpp",
                            "4024: missing !", "aB3xZ: atob.cpp part-1.h"));
    const Download download(folder(files), {});
    EXPECT_EQ(download.description(), "a Canvas download");
    EXPECT_EQ(download.hand_ins()[2].name, "김_민수");
    EXPECT_FALSE(download.hand_ins()[0].attempts.back().timing.marked_late);
    EXPECT_TRUE(download.hand_ins()[1].attempts.back().timing.marked_late);
    const intake::MatchedFiles twice = download.read(1, one_exercise);
    EXPECT_EQ(twice.submissions[0].files[0].text, program(3));
    EXPECT_THAT(twice.notes,
                ElementsAre(testing::ResultOf(english, HasSubstr("Renamed atob-1.cpp")),
                            testing::ResultOf(english, HasSubstr("earlier atob.cpp"))));
}

TEST_F(Intake, ANumberThatWasAskedForIsNoRename) {
    EXPECT_THAT(
        read(folder({{"kim_7_900_q-1-1.cpp", program(1)}, {"kim_7_901_q-2.cpp", program(2)}}),
             {{"a", "q-1.cpp"}, {"b", "q-2.cpp"}}),
        ElementsAre("7: q-1.cpp | q-2.cpp"));
}

TEST_F(Intake, CanvasNumbersAndUuidsAreUndoneWithinOneQuestion) {
    EXPECT_THAT(
        read(folder({{"doe_1_9001_atob.cpp", "#include \"add.h\"\n" + program(1, "v1.2.h")},
                     {"doe_1_9002_add-7c1e2f0a-1b2c-4d3e-8f90-123456789abc.h", "int add();"},
                     {"doe_1_9003_v1.2-7.h", "int v();"},
                     {"roe2_question_777_9004_main.cpp", program(2)},
                     {"roe2_question_778_9005_main-1.cpp", program(3)}})),
        ElementsAre("1: add.h atob.cpp v1.2.h", "2: question_777/main.cpp question_778/main.cpp"));
}

TEST_F(Intake, ARealCanvasClassIsNeverAskedAbout) {
    EXPECT_THAT(read(folder({{"lab1_1_900_a.cpp", "1"},
                             {"lab1_1_901_notes.pdf", "2"},
                             {"lab2_2_902_a.cpp", "3"},
                             {"doejane_3_903_a.cpp", "4"},
                             {"doejane_4_904_a.cpp", "5"}})),
                ElementsAre("1: a.cpp", "2: a.cpp", "3: a.cpp", "4: a.cpp"));
}

TEST_F(Intake, MoodleComesInFoldersOrFlat) {
    EXPECT_THAT(read_every_way({{"Jane Doe_123_assignsubmission_file/atob.cpp", program(1)},
                                {"Jane Doe_124_assignsubmission_file_/atob.cpp", program(2)},
                                {"Participant_125_assignsubmission_file_atob.cpp", program(3)},
                                {"Lee_126_assignsubmission_onlinetext/onlinetext.html", "<p>"}}),
                ElementsAre("123: atob.cpp", "124: atob.cpp", "125: atob.cpp", "126: missing !"));
}

TEST_F(Intake, BlackboardReceiptsGiveNamesAndTheLatestAttemptCounts) {
    const std::string stamp = "HW_1_j_doe_attempt_2026-10-05-23-58-01";
    const std::string receipt =
        "Name: Jane Doe (j_doe)\r\nAssignment: HW_1\r\n\r\nFiles:\r\n"
        "\tOriginal filename: a b.cpp\r\n\tFilename: " +
        stamp + "_a20b.cpp\r\n";
    const Files files{
        {"HW_1_j_doe_attempt_2026-10-04-10-00-00_old.cpp", program(1)},
        {stamp + "_a20b.cpp", program(2)},
        {stamp + ".txt", transcode("\xef\xbb\xbf" + receipt, "UTF-8", "UTF-16LE").value()},
        {"HW_1_j_kim_attempt_2026-10-06-00-00-00_atob.cpp", program(3)}};
    EXPECT_THAT(read_every_way(files), ElementsAre("j_doe: a b.cpp", "j_kim: atob.cpp"));
    const Download download(folder(files), {});
    using namespace std::chrono;
    EXPECT_EQ(download.hand_ins()[0].name, "Jane Doe");
    EXPECT_EQ(download.hand_ins()[0].attempts.back().timing.recorded,
              local_days(2026y / 10 / 5) + 23h + 58min + 1s);
    EXPECT_THAT(download.read(0, one_exercise).notes,
                Contains(testing::ResultOf(english, HasSubstr("2026-10-04 10:00:00"))));
}

TEST_F(Intake, BlackboardIsReadInAnyLanguage) {
    const std::string stamp = "HW_jdoe_poging_2026-10-31-10-00-00";
    const fs::path root = folder({{stamp + "_my20sum.cpp", program(1)},
                                  {stamp + ".txt",
                                   "Naam: Jane Doe (jdoe)\n\nBestanden:\n\tOorspronkelijke "
                                   "bestandsnaam: my sum.cpp\n\tBestandsnaam: " +
                                       stamp + "_my20sum.cpp\n"}});
    EXPECT_THAT(read(root), ElementsAre("jdoe: my sum.cpp"));
    EXPECT_EQ(Download(root, {}).hand_ins()[0].name, "Jane Doe");
}

TEST_F(Intake, AnEarlierAttemptWithMoreFilesNeedsAttention) {
    const std::string day = "HW_jdoe_attempt_2026-10-04-";
    EXPECT_THAT(read(folder({{day + "10-00-00_atob.cpp", program(1)},
                             {day + "10-00-00_more.cpp", "int f();"},
                             {day + "11-00-00_atob.cpp", program(2)}})),
                ElementsAre("jdoe: atob.cpp !"));
}

const std::string gradescope_yaml = R"(---
submission_11:
  :submitters:
  - :name: Jane Doe
    :sid: '4021'
    :email: jdoe@example.edu
  - :name: "Jos\xE9 Roe"
    :sid:
    :email: jroe@example.edu
  :created_at: &1 2026-10-06 04:00:00.123456000 Z
  :results:
    output: |
      :created_at: 2026-01-01 00:00:00 Z
  :history:
  - :created_at: 2026-10-01 00:00:00.000000000 Z
    :submitters:
    - :name: Former Partner
      :sid: '4099'
  :updated_at: *1
...
---
submission_12:
  :submitters:
  - {":name": Al Poe, ":sid": 4023, ":email": apoe@example.edu}
  :created_at: 2026-10-05 20:59:00.000000000 -07:00
)";

TEST_F(Intake, AGradescopeExportNamesItsSubmittersAndTimes) {
    const auto handed = [&](const std::string& index, const Roster& roster = {}) {
        Files files{{"assignment_5_export/submission_metadata.yml", index}};
        for (const int number : {11, 12, 13})
            files.push_back({fmt::format("assignment_5_export/submission_{}/atob.cpp", number),
                             program(number)});
        const Download download(folder(files), {}, one_exercise, {.roster = roster});
        Lines lines;
        for (const HandIn& one : download.hand_ins()) {
            const std::optional<Instant> time = one.attempts.at(0).timing.stamped;
            lines.push_back(fmt::format(
                "{}, {}, {}, {}{}", one.student, one.name, one.attempts[0].files.at(0).name,
                time ? format_time(*time, {}) : "no time", one.attention.empty() ? "" : " !"));
        }
        return lines;
    };
    EXPECT_THAT(
        handed(gradescope_yaml),
        ElementsAre(StartsWith("4021, Jane Doe, submission_11, 2026-10-06T04:00:00"),
                    StartsWith("4023, Al Poe, submission_12, 2026-10-06T03:59:00"),
                    StartsWith("jroe@example.edu, José Roe, submission_11, 2026-10-06T04:00:00"),
                    EndsWith("submission_13, no time !")));
    const Roster roster({{"1", "Jane Doe", {"1", "4021"}},
                         {"2", "José Roe", {"2", "jroe"}},
                         {"4", "Somebody Else", {"4", "apoe"}}},
                        {});
    EXPECT_THAT(
        handed(gradescope_yaml, roster),
        ElementsAre(StartsWith("1, Jane"), StartsWith("2, José"), StartsWith("4023, Al"), _));
    EXPECT_THAT(handed(replace_all(gradescope_yaml, "4023", "4021")),
                ElementsAre(StartsWith("apoe@example.edu, Al"),
                            StartsWith("jdoe@example.edu, Jane"), _, _));
    for (const char* damage : {"submission_11: [\n", ",", "a:\n  :created_at: noon\n"}) {
        EXPECT_THAT([&] { handed(damage); },
                    ThrowsMessage<InputError>(HasSubstr("submission_metadata.yml:")))
            << damage;
    }
}

TEST_F(Intake, APlainClassLosesNobody) {
    const Files files{
        {"README.md", "x"},
        {"roster.csv", "x"},
        {"choi.pdf", "%PDF-"},
        {"han.cpp", program(1)},
        {"han/main.cpp", program(2)},
        {"kim.tar.gz",
         intake::packed(".tar.gz", {{"in.zip", intake::packed(".zip", {{"a.cpp", program(3)}})}})},
        {"lee/a.cpp", program(4)},
        {"lee/build/CMakeCache.txt", "x"},
        {"lee/build/id.cpp", program(5)},
        {"park.txt", program(6)},
        {"rene\u0301.cpp", program(7)},
        {transcode("김민수.cpp", "UTF-8", "CP949").value(), program(8)}};
    EXPECT_THAT(read_every_way(files),
                ElementsAre("choi: missing !", "han: ambiguous", "kim: in/a.cpp", "lee: a.cpp",
                            "park: missing !", "ren\u00e9: ren\u00e9.cpp", "김민수: 김민수.cpp"));
    EXPECT_THAT(Download(folder(files), {}).attention(),
                ElementsAre(HasSubstr("README.md and roster.csv")));
}

TEST_F(Intake, AClassOfOneIsNoWrapper) {
    EXPECT_THAT(read_every_way({{"kim/homework/sol.cpp", program(1)}}),
                ElementsAre("kim: homework/sol.cpp"));
    EXPECT_THAT(read_every_way({{"kim/atob.cpp", program(1)}, {"kim/ladder.cpp", program(2)}},
                               two_exercises),
                ElementsAre("kim: atob.cpp | ladder.cpp"));
    const fs::path unclear =
        archive(intake::packed(".zip", {{"cs1/kim.cpp", program(1)}, {"cs1/lee.cpp", program(2)}}));
    EXPECT_THAT(read(unclear), ElementsAre("kim: kim.cpp", "lee: lee.cpp"));
    EXPECT_THAT(Download(unclear, {}).attention(), ElementsAre(HasSubstr("Took cs1")));
}

TEST_F(Intake, OurOwnOutputIsNoStudent) {
    const fs::path root = folder({{"kim.cpp", program(1)}, {"results/hw3/grades.csv", "x"}});
    EXPECT_THAT(Download(root, {root / "results/hw3/"}).hand_ins(), SizeIs(1));
    EXPECT_THAT(Download(root, {}).hand_ins(), SizeIs(2));
}

TEST_F(Intake, ABadArchiveStopsOnlyItsStudent) {
    const Files good{{"atob.cpp", program(1)}};
    const std::string whole = intake::packed(".zip", good);
    std::string deep = whole;
    for (int i = 0; i < 4; ++i) deep = intake::packed(".zip", {{"in.zip", deep}});
    const Files files{
        {"absolute.zip", intake::packed(".zip", {good[0], {"/x.cpp", "x"}})},
        {"bomb.zip", intake::packed(".zip", {{"atob.cpp", std::string(mib(9).count, ' ')}})},
        {"cut.zip", whole.substr(0, whole.size() / 2)},
        {"deep.zip", deep},
        {"dots.zip", intake::packed(".zip", {good[0], {"../x.txt", "x"}})},
        {"kim.zip", whole},
        {"link.tar", intake::packed(".tar", {{"atob.cpp", "", "../kim.cpp"}})},
        {"locked.zip", intake::packed(".zip", good, "zip:encryption=zipcrypt")},
        {"other.rar", "Rar!"}};
    EXPECT_THAT(read_every_way(files),
                ElementsAre("absolute: unreadable", "bomb: unreadable", "cut: unreadable",
                            "deep: unreadable", "dots: unreadable", "kim: atob.cpp",
                            "link: unreadable", "locked: unreadable", "other: unreadable"));
    EXPECT_THAT(english(Download(archive(intake::packed(".zip", files)), {})
                            .read(2, one_exercise)
                            .submissions[0]
                            .problem->message),
                StartsWith("cut.zip: the archive is damaged or cut off"));
}

TEST_F(Intake, ABadEntryOfTheDownloadStopsOnlyItsStudent) {
    const std::string bytes = intake::packed(".zip",
                                             {{"han/atob.cpp", "spoilt"},
                                              {"kim/atob.cpp", program(1)},
                                              {"lee/../kim/atob.cpp", program(2)},
                                              {"park/atob.cpp", "", "../kim/atob.cpp"},
                                              {"../x.cpp", program(3)}},
                                             "zip:compression=store");
    const fs::path path = archive(replace_all(bytes, "spoilt", "SPOILT"));
    EXPECT_THAT(read(path), ElementsAre("han: unreadable", "kim: atob.cpp", "lee: unreadable",
                                        "park: unreadable"));
    EXPECT_THAT(Download(path, {}).attention(), ElementsAre(HasSubstr("../x.cpp")));
}

TEST_F(Intake, APartialClassIsNeverPassedOffAsWhole) {
    const Files files{{"kim.cpp", program(1)}, {"lee.cpp", std::string(2000, ' ')}};
    for (const auto& [ending, length] :
         {std::pair(".zip", 150U), {".tar", 1024U}, {".tar", 2000U}}) {
        const fs::path cut = archive(intake::packed(ending, files).substr(0, length));
        EXPECT_THAT([&] { read(cut); }, ThrowsMessage<InputError>(HasSubstr("cut off"))) << length;
    }
    const fs::path locked = archive(intake::packed(".zip", files, "zip:encryption=zipcrypt"));
    EXPECT_THAT([&] { read(locked); }, ThrowsMessage<InputError>(HasSubstr("password")));
}

TEST_F(Intake, AFullDiskIsNotTheStudentsDoing) {
    const fs::path work = folder({{"hw.zip", intake::packed(".zip", {{"atob.cpp", program(1)}})}});
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tight{1, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const intake::MatchedFiles matched = read_own_work(work, one_exercise);
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(in_brief(matched), "disk_full");
}

}  // namespace
}  // namespace grader::lms
