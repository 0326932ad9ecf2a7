// Fuzz targets for the marks file and the marking page's log.
#include "course/marks/marking_log.hpp"
#include "course/marks/marks_sheet.hpp"
#include "fuzz/target.hpp"

namespace grader::fuzz {
namespace {

// Giving one mark changes no other.
void fuzz_marks(std::string_view bytes) {
    const std::vector<ManualPart> parts = {{"style", {2000}}};
    const std::vector<marks::ClassMember> members = {{"4021", "Ada", "Red"}, {"kim", "kim"}};
    marks::MarksSheet sheet(bytes, "marks.csv", parts, members, {});
    const std::string style = sheet.value_for(members[0], "style");
    REQUIRE(style.empty() || parse_points(style) <= Points{2000});
    sheet.set(members[1], "style", "7.5");
    const marks::MarksSheet again(sheet.bytes(), "marks.csv", parts, members, {});
    REQUIRE(again.cell("kim", "style") == "7.5" && again.value_for(members[0], "style") == style);
}

const Target marks_target("marks", fuzz_marks,
                          {"student,style,adjust,comment\n4021,17.5,-2,\"a, b\"\nkim,,,\n",
                           "sep=;\r\nStudent;#TA;Style\r\nRed;x;7,5\r\n"});

void fuzz_marking_log(std::string_view text) {
    const marks::MarkingLog log(text, "marks.review.jsonl");
    REQUIRE(marks::MarkingLog(marks::whole_lines(text), "again").last_number() ==
            log.last_number());
    for (const auto& [number, change] : log.changes())
        REQUIRE(marks::MarkingLog(marks::log_line(change), "again").last_number() == number);
}

const Target marking_log_target(
    "marking-log", fuzz_marking_log,
    {R"({"format":1,"number":1,"items":[{"id":1,"after":{"id":1,"column":"style","points":-2}}]}
{"format":1,"number":2,"cells":[{"student":"kim","column":"style","after":"18"}],"notes":[{"after":{"notes":[{"item":1}]}}]}
{"format":1,"number":3,"undoes":2}
)"});

}  // namespace
}  // namespace grader::fuzz
