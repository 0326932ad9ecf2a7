// Fuzz targets for spreadsheets, and the gradebooks that they hold.
#include <algorithm>
#include <cmath>

#include "base/encoding.hpp"
#include "course/lms/gradebook/gradebook.hpp"
#include "course/lms/gradebook/sheet.hpp"
#include "fuzz/target.hpp"

namespace grader::fuzz {
namespace {

using lms::Sheet;
using lms::SheetRow;

// Reads what was written from `original`. Its delimiter is named, so that it is not guessed again.
Sheet read_back(std::string_view bytes, const Sheet& original) {
    std::string text =
        transcode(bytes, original.encoding.c_str(), "UTF-8").value_or(std::string(bytes));
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    if (!original.names_delimiter) text.insert(0, {'s', 'e', 'p', '=', original.delimiter, '\n'});
    try {
        return lms::parse_sheet(text, "written.csv", {});
    } catch (const InputError& error) {
        fail(error.what(), __FILE__, __LINE__);
    }
}

void fuzz_sheet(std::string_view bytes) {
    const Sheet sheet = lms::parse_sheet(bytes, "a.csv", {});
    const Sheet again = read_back(lms::to_bytes(sheet), sheet);
    REQUIRE(std::ranges::equal(sheet.rows, again.rows, [](const SheetRow& a, const SheetRow& b) {
        return a.cells == b.cells || (a.filled_cells() == 0 && b.filled_cells() == 0);
    }));
    for (const SheetRow& row : sheet.rows) {
        for (const std::string& cell : row.cells) {
            REQUIRE(is_utf8(cell) && std::isfinite(lms::sheet_number(cell).value_or(0)));
        }
    }
}

const Target sheet_target("sheet", fuzz_sheet,
                          {"a,b\r\n\"c, \"\"d\"\"\n\", \"1,000.5\"\r\n\r\n",
                           "\xef\xbb\xbfsep=;\n김;7,5\n", "a\tb\nConcei\xe7\xe3o\t1.000,00\n"});

// Filling in loses no student.
void fuzz_gradebook(std::string_view bytes) {
    const fs::path file = scratch_file("a.csv", bytes);
    const lms::Roster roster = lms::read_roster(file, {});
    for (const lms::Person& person : roster.people()) REQUIRE(is_utf8(person.key + person.name));
    const lms::Gradebook gradebook(file, {}, {}, "HW", Points{10000}, {"4021"});
    for (const auto& entry : gradebook.roster()) {
        REQUIRE(!entry.student.empty() && is_utf8(entry.student + entry.name));
    }
    const auto filled = gradebook.fill({{.student = "4021", .score = Points{8750}}});
    const lms::Gradebook again(scratch_file("b.csv", filled.bytes), {}, {}, "HW", Points{10000},
                               {"4021"});
    REQUIRE(again.roster().size() >= gradebook.roster().size());
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a seed takes several lines.
const Target gradebook_target(
    "gradebook", fuzz_gradebook,
    {"Student,ID,SIS Login ID,Section,HW (5512),Current Score\n"
     "    Points Possible,,,,100.00,(read only)\n\"Doe, "
     "Jane\",4021,jdoe,A,,91\nRoe,4023,jr,B,EX,\n",
     "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,"
     "Last modified (submission),Due date\n"
     "Participant 4021,Jane Doe,Red,,100.00,Yes,\"Monday, 5 October 2026, 11:58 PM\",-\n"
     "Participant 4022,Jo Roe,Red,7,100.00,No,-,\"Tuesday, October 6, 2026, 12:05 AM\"\n",
     "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"HW [Total Pts: 100 Score] |12\"\r\n"
     "\"김\"\t\"민수\"\t\"4021\"\t\"Needs Grading\"\r\n",
     "OrgDefinedId,Username,Last Name,First Name,HW Points Grade <Numeric MaxPoints:100>,"
     "End-of-Line Indicator\n#004021,#jdoe,Doe,Jane,,#\n",
     "student;name;HW\n4021;Jane;7,5\n"});
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace
}  // namespace grader::fuzz
