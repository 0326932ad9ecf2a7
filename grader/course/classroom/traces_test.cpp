// Which rows and words are one student's.
#include "course/classroom/traces.hpp"

#include <gmock/gmock.h>

namespace grader::classroom {
namespace {

TEST(Traces, ASheetLosesTheirRowAndNoOther) {
    struct SheetCase {
        std::string key;
        std::string before;  // The rows before theirs,
        std::string theirs;
        std::string after;  // and those after it.
    };
    const std::vector<SheetCase> cases = {
        {"5", "student,style\n4,5\n", "5,7\n", "55,5\n"},
        {"007", "Student;comment\n", "7;\"two\nlines\"\n", "8;007\n"},
        {"09", "student,style\n9,1\n", "09,2\n", ""},
        {"=kim", "student,style\n", "'=kim,2\n", "lee,3\n"},
        {"kim", "exercise,student_a,student_b\n", "a,lee,kim\n", "a,lee,park\n"},
        {"5", "Student,ID,SIS Login ID,HW (2)\nAda,4,ada,5\n", "Bo,5,bo,9\n", "Cy,6,cy,5\n"},
        {"5", "Identifier,Full name,Grade,Maximum Grade\n", "Participant 5,Bo,1,5\n",
         "Participant 15,Cy,5,5\n"},
        {"5", "student,style\n4,5\n", "", "6,5\n"},
        {"5", "No,Name,Account,Grade\n1,Ada,4,5\n", "2,Bo,5,9\n", "3,Cy,6,\n"},
    };
    for (const auto& [key, before, theirs, after] : cases) {
        const Traces traces{.key = key, .other_keys = {"4", "6", "9"}};
        EXPECT_EQ(traces.without_in_sheet(before + theirs + after), before + after);
    }
}

TEST(Traces, ASentenceLosesTheirNameAndCodeStaysAsItIs) {
    const Traces traces{.key = "kim", .words = {"kim"}};
    EXPECT_EQ(
        traces.without_in_json(
            R"({"attention":["kim; kimura"],"text":"kim","students":["kim",{"student":"kim"},"lee"]})"),
        R"({"attention":["(erased); kimura"],"text":"kim","students":["lee"]})");
    EXPECT_EQ(traces.without_in_json(R"({"notes_messages":[{"id":"kim","args":{"a":["kim"]}}]})"),
              R"j({"notes_messages":[{"id":"kim","args":{"a":["(erased)"]}}]})j");
    EXPECT_EQ(traces.without_in_json(R"({"attention_students":["kim"]})"),
              R"({"attention_students":[]})");
}

}  // namespace
}  // namespace grader::classroom
