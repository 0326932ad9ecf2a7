// Tests of reading and writing the marks file.
#include "course/marks/marks_sheet.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader::marks {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<ManualPart> style_only = {{"style", {2000}}};
const std::vector<ClassMember> small_class = {{"007", "Bo Sample"},
                                              {"4021", "Ada Example", "Red"},
                                              {"4022", "Cy Example", "Red"},
                                              {"김", "김"}};

MarksSheet sheet_from(std::string_view bytes) {
    return {bytes, "marks.csv", style_only, small_class, {}};
}

std::string refusal_of(std::string_view bytes) {
    try {
        sheet_from(bytes);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

TEST(MarksSheet, ReadsTheSameHoweverASpreadsheetSavedIt) {
    const std::string clean = "student,style,adjust,comment\n007,17.5,-2,\"잘, good\"\n김,20,,\n";
    for (const std::string& bytes : std::vector<std::string>{
             clean, "\xef\xbb\xbf" + replace_all(clean, "\n", "\r\n"),
             replace_all(clean, "\n", "\r"),
             "\xff\xfe" +
                 transcode("student\tstyle\tadjust\tcomment\r\n007\t17.5\t-2\t잘, good\r\n",
                           "UTF-8", "UTF-16LE")
                     .value(),
             "sep=;\nStudent;Style;Adjust;Comment\n7;17,5;−2;잘, good\n;;;\n",
             ("Homework 3,,,,\ncomment,#TA,adjust, style ,student\n"
              "\"잘, good\",12,-2.00,17.499999999,7.0\n"),
             "student,style,adjust,comment\n'007,\"17,50\",'-2,\" 잘, good \",,\nleft,,,\n"}) {
        const MarksSheet sheet = sheet_from(bytes);
        EXPECT_THAT((std::array{sheet.cell("007", "style"), sheet.cell("007", "adjust"),
                                sheet.cell("007", "comment")}),
                    ElementsAre("17.5", "-2", "잘, good"))
            << printable(bytes);
        EXPECT_THAT(sheet.attention(), testing::IsEmpty()) << printable(bytes);
    }
}

TEST(MarksSheet, EachMistakeIsNamedWithItsLine) {
    const std::string header = "student,style,adjust,comment\n";
    for (const auto& [rows, cause] : std::map<std::string, std::string>{
             {"007,good,,", "marks.csv:2:1: error: `style` is `good`, which is no number"},
             {"007,18/20,,", "no number"},
             {"007,nan,,", "no number"},
             {"007,1,lots,", "`adjust` is `lots`"},
             {"007,20.01,,", "over its maximum of 20"},
             {"007,-1,,", "below 0"},
             {"4023,1,,", "marks.csv:2:1: error: `4023` is not among the students"},
             {",1,,", "names no student"},
             {"007,1,,\"two\nlines\"\n7,,,",
              "marks.csv:4:1: error: `007` is listed twice: also on line 2"},
             {"007,17,5,,", "has 5 cells"},
             {"007,17,,neat, tidy", "has 5 cells"}})
        EXPECT_THAT(refusal_of(header + rows + "\n"), HasSubstr(cause)) << rows;
    EXPECT_THAT(refusal_of("student,name,style\n511,\"Example, Cy\",8\n"),
                AllOf(HasSubstr("now has the key `4022`"), Not(HasSubstr("emove"))));
    EXPECT_THAT(refusal_of(header + "007,x,,\n김,21,,\n"),
                AllOf(HasSubstr("csv:2"), HasSubstr("csv:3")));
    EXPECT_THAT(refusal_of("student,stlye\n"), HasSubstr("Did you mean `style`?"));
    EXPECT_THAT(refusal_of("student,style,adjustment\n"), HasSubstr("Did you mean `adjust`?"));
    EXPECT_THAT(refusal_of("student,style,style\n"), HasSubstr("two columns"));
    EXPECT_THAT(refusal_of("sep=;\r\n"), HasSubstr("is empty"));
    EXPECT_THAT(refusal_of("007,17\n"), HasSubstr("no column `student`"));
}

TEST(MarksSheet, NumbersThatDoNotCountNeedAttention) {
    EXPECT_THAT(sheet_from("student,style,bonus,marker\n007,1,5,Di\n").attention(),
                ElementsAre(HasSubstr("\"bonus\"")));
}

TEST(MarksSheet, AMembersOwnCellComesBeforeTheTeams) {
    const MarksSheet sheet = sheet_from("student,style,adjust\nRed,15,1\n4022,12,\n");
    EXPECT_EQ(sheet.value_for(small_class[1], "style"), "15");
    EXPECT_EQ(sheet.value_for(small_class[2], "style"), "12");
    EXPECT_EQ(sheet.value_for(small_class[2], "adjust"), "1");
    EXPECT_EQ(sheet.value_for(small_class[0], "style"), "");
}

TEST(MarksSheet, WritingKeepsTheRestOfTheFile) {
    MarksSheet sheet = sheet_from("#TA;Student;Style\r\nDi;7;1,50\r\n");
    sheet.set(small_class[1], "style", "17.5");
    sheet.set(small_class[1], "comment", "=SUM(A1)");
    EXPECT_EQ(sheet.bytes(), "#TA;Student;Style;comment\r\nDi;7;1,50\r\n;4021;17,5;'=SUM(A1)\r\n");
}

RC_GTEST_PROP(MarksSheet, AnyCommentComesBackAsItWasSaved, ()) {
    const auto pieces = *rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
        "'", "\"", "=", "-", ",", ";", "\t", "\n", "\r", " ", "é", "1", "|"));
    const std::string comment = cell_value(join(pieces, ""), "comment", {});
    MarksSheet sheet = sheet_from("");
    sheet.set(small_class[0], "comment", comment);
    RC_ASSERT(sheet_from(sheet.bytes()).cell("007", "comment") == comment);
}

}  // namespace
}  // namespace grader::marks
