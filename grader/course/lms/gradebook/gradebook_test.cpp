// Tests of reading and filling in each system's gradebook.
#include "course/lms/gradebook/gradebook.hpp"

#include <gmock/gmock.h>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::lms {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const std::string canvas_export =
    "Student,ID,SIS Login ID,Section,Homework 2 (5511),Homework 3 (5512),Current Score\n"
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,50.00,100.00,(read only)\n"
    "\"Doe, Jane\",4021,jdoe,A,45.50,,91.00\n"
    "김민수,4022,mkim,A,40.00,60.00,80.00\n"
    "\"Roe, Jo\",4023,jroe,B,,EX,\n"
    "\"Student, Test\",4099,f00d,A,,,\n";

const std::string moodle_export =
    "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade)\n"
    "Participant 4021,Jane Doe,Red,,100.00,Yes,\"Monday, 5 October 2026, 11:58 PM\",-\n"
    "Participant 4022,Jo Roe,Red,,100.00,No,\"Tuesday, October 6, 2026, 12:05\u202fAM\",-\n"
    "Participant 4023,Al Poe,Blue,,100.00,Yes,05/10/2026 10:00,-\n";

const std::string blackboard_export =
    "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Total [Total Pts: up to 100 Score] |11\"\t"
    "\"Homework 3 [Total Pts: 100 Score] |12\"\r\n"
    "\"김\"\t\"민수\"\t\"mkim\"\t\"0.00\"\t\"Needs Grading\"\r\n";

std::string encoded_as(const std::string& text, const char* encoding) {
    return transcode(text, "UTF-8", encoding).value_or("");
}

/// Grades "Homework 3", out of 100. Unless a test says otherwise, 4021 alone hands in, for 87.5.
class GradebookTest : public testing::Test {
protected:
    Gradebook opened(const std::string& bytes, const std::optional<std::string>& column = {}) {
        write_file(folder_.path() / "grades.csv", bytes);
        std::vector<std::string> students;
        for (const StudentGrade& student_grade : student_grades)
            students.push_back(student_grade.student);
        return {folder_.path() / "grades.csv", {}, column, "Homework 3", Points{10000}, students};
    }

    FilledGradebook filled(const std::string& bytes,
                           const std::optional<std::string>& column = {}) {
        return opened(bytes, column).fill(student_grades);
    }

    std::string refusal(const std::string& bytes, const std::optional<std::string>& column = {}) {
        try {
            opened(bytes, column);
        } catch (const InputError& error) {
            return error.what();
        }
        return "accepted";
    }

    std::vector<StudentGrade> student_grades{{.student = "4021", .score = Points{8750}}};

private:
    ScratchFolder folder_;
};

TEST_F(GradebookTest, CanvasChangesOnlyTheGrades) {
    student_grades.push_back({.student = "4022", .score = Points{0}});
    const FilledGradebook book = filled(canvas_export);
    EXPECT_EQ(book.bytes,
              replace_all(replace_all(canvas_export, "45.50,,", "45.50,87.5,"), "60.00", "0"));
    EXPECT_THAT(book.replaced, ElementsAre("4022: 60.00 → 0"));
    EXPECT_THAT(book.attention, IsEmpty());
}

TEST_F(GradebookTest, TheUploadHasNoGradeButOurs) {
    student_grades.push_back({.student = "4022", .status = Status::pending});
    EXPECT_EQ(filled("CS101\n" + canvas_export).upload,
              "Student,ID,SIS Login ID,Section,Homework 3 (5512),Current Score\n"
              ",,,,Manual Posting,\n    Points Possible,,,,100.00,(read only)\n"
              "\"Doe, Jane\",4021,jdoe,A,87.5,91.00\n\"Student, Test\",4099,f00d,A,,\n");
    EXPECT_EQ(filled("OrgDefinedId,Quiz Points Grade,Homework 3 Points Grade,Essay Text Grade,"
                     "End-of-Line Indicator\n#4021,4,,fine,#\n#4022,5,6,,#\n")
                  .upload,
              "OrgDefinedId,Homework 3 Points Grade,End-of-Line Indicator\n#4021,87.5,#\n");
    EXPECT_EQ(filled("id,grade\n4021,\n").upload, std::nullopt);
}

TEST_F(GradebookTest, NullScoresExcusesAndStrangersChangeNothing) {
    student_grades = {{.student = "4021", .status = Status::not_graded},
                      {.student = "4022", .status = Status::missing},
                      {.student = "4023", .score = Points{100}},
                      {.student = "7", .score = Points{100}}};
    const FilledGradebook book = filled(canvas_export);
    EXPECT_EQ(book.bytes, canvas_export);
    EXPECT_THAT(book.attention, ElementsAre(HasSubstr("60.00 stays"), HasSubstr("'EX' stays"),
                                            HasSubstr("no such row")));
    EXPECT_THAT(book.attention_students, ElementsAre("4022", "4023", "7"));
}

TEST_F(GradebookTest, AnEqualGradeIsNotReplaced) {
    student_grades = {{.student = "4022", .score = Points{6000}}};
    EXPECT_EQ(filled(canvas_export).bytes, canvas_export);
    EXPECT_THAT(filled(canvas_export).replaced, IsEmpty());
}

TEST_F(GradebookTest, CanvasRosterHasOnlyRealStudents) {
    EXPECT_THAT(opened(canvas_export).roster(), ElementsAre(Field(&RosterEntry::name, "Doe, Jane"),
                                                            Field(&RosterEntry::student, "4022"),
                                                            Field(&RosterEntry::student, "4023")));
}

TEST_F(GradebookTest, CanvasMatchesWorkNamedByLogin) {
    student_grades[0].student = "JDoe";
    EXPECT_THAT(filled(canvas_export).bytes, HasSubstr("4021,jdoe,A,45.50,87.5,"));
}

TEST_F(GradebookTest, AnExportSavedFromExcelIsFitToUploadAgain) {
    const std::string clean = filled(canvas_export).bytes;
    EXPECT_EQ(filled("sep=,\nCS101 grades,,\n\n" + canvas_export + ",,,,,,\n").bytes, clean);
    EXPECT_EQ(filled(replace_all(canvas_export, "4021", "4021.0")).bytes, clean);
    EXPECT_EQ(filled("\ufeff" + canvas_export).bytes, "\ufeff" + clean);
    EXPECT_EQ(filled(encoded_as(canvas_export, "CP949")).bytes, "\ufeff" + clean);
    EXPECT_EQ(filled(encoded_as(canvas_export, "UTF-16")).bytes, "\ufeff" + clean);
}

TEST_F(GradebookTest, ChoosesAColumnByHeaderNameOrId) {
    const std::string renamed = replace_all(canvas_export, "Homework 3", "Graphs");
    EXPECT_THAT(refusal(renamed), AllOf(HasSubstr("--column: 'Homework 2 (5511)', 'Graphs (5512)'"),
                                        Not(HasSubstr("Current Score"))));
    for (const char* column : {"Graphs (5512)", "graphs", "5512"})
        EXPECT_THAT(filled(renamed, column).bytes, HasSubstr("45.50,87.5,")) << column;
    EXPECT_THAT(refusal(replace_all(canvas_export, "Homework 2", "Homework 3")),
                AllOf(HasSubstr("several"), HasSubstr("(5511)"), HasSubstr("--column")));
    EXPECT_THAT(refusal(canvas_export, "Current Score"), HasSubstr("read-only"));
    EXPECT_THAT(refusal(canvas_export, "Quiz"), HasSubstr("no column is named 'Quiz'"));
}

TEST_F(GradebookTest, RefusesAnotherMaximum) {
    const auto out_of_50 = AllOf(HasSubstr("out of 50, but"), HasSubstr("`points`"));
    EXPECT_THAT(refusal(canvas_export, "5511"), AllOf(HasSubstr("grades.csv:3"), out_of_50));
    EXPECT_THAT(refusal(replace_all(moodle_export, "100.00", "50.00")), out_of_50);
    EXPECT_THAT(refusal("id,Homework 3 (50 pts)\n4021,\n"), out_of_50);
    EXPECT_THAT(refusal("id,score,max_score\n4021,,50\n"), out_of_50);
    student_grades[0].student = "mkim";
    EXPECT_THAT(refusal(replace_all(blackboard_export, ": 100", ": 50")), out_of_50);
    EXPECT_THAT(refusal(replace_all(blackboard_export, "Score", "Percentage")),
                HasSubstr("not hold points"));
}

TEST_F(GradebookTest, MoodleGivesOnlyTimesThatCannotBeMisread) {
    const WallTime day = std::chrono::local_days(2026y / 10 / 5);
    const auto at = [](std::optional<WallTime> time) {
        return Field(&RosterEntry::submitted, time);
    };
    EXPECT_THAT(opened(moodle_export).roster(),
                ElementsAre(at(day + 23h + 58min), at(day + 24h + 5min), at({})));
    EXPECT_THAT(filled(moodle_export).attention,
                ElementsAre(HasSubstr("'05/10/2026 10:00' on line 4")));
    EXPECT_THAT(filled(moodle_export).attention_students, ElementsAre("4023"));
}

TEST_F(GradebookTest, MoodleTimesAreReadOnEitherClock) {
    const WallTime day = std::chrono::local_days(2026y / 10 / 5);
    const std::vector<std::pair<std::string, std::optional<WallTime>>> times{
        {"12:30 PM", day + 12h + 30min}, {"1:05 pm", day + 13h + 5min},
        {"9:00 AM", day + 9h},           {"23:58", day + 23h + 58min},
        {"13:00 PM", std::nullopt},      {"11:58 KST", std::nullopt}};
    for (const auto& [text, time] : times)
        EXPECT_EQ(opened(replace_all(moodle_export, "11:58 PM", text)).roster()[0].submitted, time)
            << text;
}

TEST_F(GradebookTest, MoodleLeavesLockedGradesAndTeamsAlone) {
    student_grades.push_back({.student = "4022", .score = Points{100}});
    student_grades.push_back({.student = "4023", .name = "Red", .score = Points{100}});
    const FilledGradebook book = filled(moodle_export);
    EXPECT_EQ(book.bytes, replace_all(moodle_export, "Doe,Red,", "Doe,Red,87.5"));
    EXPECT_THAT(book.attention,
                AllOf(Contains(HasSubstr("locked")), Contains(HasSubstr("team's"))));
}

TEST_F(GradebookTest, MoodleInAnotherLanguageKeepsItsDecimalMark) {
    const std::string sheet =
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n"
        "Teilnehmer/in4021,Jana Roth,Abgegeben,,\"100,00\",Ja,\"Montag, 5. Oktober 2026, "
        "23:58\",-\n"
        "Teilnehmer/in4022,Udo Lang,Keine Abgabe,,\"100,00\",Ja,-,-\n";
    const FilledGradebook book = filled(sheet);
    EXPECT_EQ(book.bytes, replace_all(sheet, "Abgegeben,", "Abgegeben,\"87,5\""));
    EXPECT_THAT(book.attention, ElementsAre(HasSubstr("no times were read")));
    EXPECT_THAT(refusal(replace_all(sheet, "100,00", "20,00")), HasSubstr("out of 20"));
}

TEST_F(GradebookTest, LoginsThatEndInNumbersAreNoParticipants) {
    const Roster roster =
        roster_in(parse_sheet("login,name,quiz,max,notes\nab12,Al,,5,\ncd34,Cy,,5,\n", "", {}));
    EXPECT_THAT(roster.people(),
                ElementsAre(Field(&Person::key, "ab12"), Field(&Person::key, "cd34")));
}

TEST_F(GradebookTest, ALockedRowIsFoundInAnyLanguage) {
    const auto worksheet = [](const std::string& state, const std::string& yes,
                              const std::string& no) {
        return "ID,Name,Status,Note,Maximum," + std::string(state.empty() ? "" : "Stand,") +
               "Offen,Abgabe,Bewertet\nPerson4021,Jana,Da,,100," + state + no +
               ",5.10.2026,-\nPerson4022,Udo,Da,,100," + state + yes + ",-,-\n";
    };
    for (const std::string& sheet : {worksheet("", "Ja", "Nein"), worksheet("Fertig,", "Да", "Нет"),
                                     worksheet("", "예", "아니오"), worksheet("", "Sim", "Não")}) {
        EXPECT_EQ(filled(sheet).bytes, sheet);
        EXPECT_THAT(filled(sheet).attention, Contains(ContainsRegex("4021: .*locked")));
    }
    EXPECT_THAT(filled(worksheet("", "Ndiyo", "Hapana")).attention,
                Contains(ContainsRegex("locked.*'Hapana'.*'Ndiyo'")));
    EXPECT_THAT(filled(worksheet("", "Nein", "Ja")).bytes, HasSubstr("Jana,Da,87.5,"));
}

TEST_F(GradebookTest, BlackboardStaysInUtf16WithTabs) {
    student_grades[0].student = "mkim";
    const FilledGradebook book = filled(encoded_as("\ufeff" + blackboard_export, "UTF-16LE"));
    EXPECT_EQ(
        book.bytes,
        encoded_as("\ufeff" + replace_all(blackboard_export, "Needs Grading", "87.5"), "UTF-16LE"));
    EXPECT_THAT(book.replaced, IsEmpty());
    EXPECT_THAT(refusal(blackboard_export, "Total"), HasSubstr("read-only"));
}

TEST_F(GradebookTest, BrightspaceKeepsItsMarksAndOffersOnlyItsPoints) {
    const std::string sheet =
        "OrgDefinedId,Username,Last Name,First Name,"
        "Homework 3 Points Grade <Numeric MaxPoints:100 Weight:10>,Homework 3 Scheme Symbol,"
        "Quiz Points Grade <Numeric MaxPoints:5>,Calculated Final Grade Numerator,"
        "End-of-Line Indicator\n#004021,#jdoe,Doe,Jane,,,4,4,#\n";
    for (const char* key : {"jdoe", "4021"}) {
        student_grades[0].student = key;
        EXPECT_EQ(filled(sheet).bytes, replace_all(sheet, "Jane,", "Jane,87.5"));
        EXPECT_THAT(filled(sheet).attention, IsEmpty());
    }
    EXPECT_THAT(refusal(sheet, "Quiz"), HasSubstr("out of 5, but"));
    EXPECT_THAT(refusal(sheet, "Calculated Final Grade Numerator"), HasSubstr("read-only"));
}

TEST_F(GradebookTest, ARosterComesBackAsItWasSaved) {
    const std::string roster =
        "성적표;;\r\n\r\n이름;학번;점수\r\n김, 민수;004021;\r\n이수;4022;7,25\r\n";
    const std::string expected = replace_all(roster, "4021;", "4021;87,5");
    for (const char* encoding : {"UTF-8", "CP949", "UTF-16"})
        EXPECT_EQ(filled(encoded_as(roster, encoding)).bytes, encoded_as(expected, encoding))
            << encoding;
    EXPECT_EQ(filled("sep=;\nID;GRADE\n4021;2.5\n").bytes, "sep=;\nID;GRADE\n4021;87.5\n");
}

TEST_F(GradebookTest, AddsAColumnOnlyWhenAskedOrPlainlyAbsent) {
    EXPECT_EQ(filled("Who,Matrikel\nAl,4020\nJo,4021\n").bytes,
              "Who,Matrikel,Homework 3\nAl,4020,\nJo,4021,87.5\n");
    EXPECT_THAT(refusal("id,HW3\n4021,\n"), HasSubstr("--column: HW3"));
    EXPECT_EQ(filled("id,HW2\n4021,5\n", "=HW3").bytes, "id,HW2,'=HW3\n4021,5,87.5\n");
    EXPECT_THAT(refusal("id,HW2\n4021,5\n", "ID"), HasSubstr("read-only"));
}

TEST_F(GradebookTest, KeysThatDifferOnlyInCaseStayApart) {
    student_grades = {{.student = "Kim", .score = Points{100}},
                      {.student = "kim", .score = Points{200}}};
    EXPECT_EQ(filled("id,grade\nkim,\nKim,\n").bytes, "id,grade\nkim,2\nKim,1\n");
}

TEST_F(GradebookTest, NamesTheCauseAndTheLineOfABadFile) {
    const std::vector<std::tuple<std::string, std::string, std::string>> files{
        {"id,name\n4021,\"a\nb\"\n\n4021.0,c\n", ":5", "already has a row, on line 2"},
        {"id,grade\n4021,\n4.02E+03,\n", ":3", "rounded"},
        {"id,grade\n4.02E+03,\n", ":2", "rounded"},
        {"id,name\n4021,\"Doe\n4022,\"Roe\"\n", ":2", "quote"},
        {"id,name\n4021,Doe, Jane\n", ":2", "3 cells"},
        {"4020,Al\n4021,Jo\n", ":2", "no header"},
        {"a,b\n4021,1\n2,4021\n", "", "columns 1 and 2"},
        {"id,grade\n1,\n", "", "such as '4021'"},
        {"PK\x03\x04rest", "", ".xlsx"},
        {"\n", "", "empty"}};
    for (const auto& [bytes, line, cause] : files)
        EXPECT_THAT(refusal(bytes), AllOf(HasSubstr("grades.csv" + line), HasSubstr(cause)))
            << bytes;
}

}  // namespace
}  // namespace grader::lms
