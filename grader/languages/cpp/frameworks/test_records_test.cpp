#include "languages/cpp/frameworks/test_records.hpp"

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::cpp {
namespace {

/// Of the test `a`. In `records`, @ stands for the token and a comma for a tab.
CaseResult result_of_records(std::string_view records, int exit_code) {
    sandbox::Run run;
    run.code = exit_code;
    run.output =
        Descriptor::in_memory(replace_all(replace_all(records, ",", "\t"), "@", record_token()));
    return read_test_run(run, "a", {}, {});
}

}  // namespace

TEST(TestRecords, APassNeedsTheTokenTheTestAndTheEndOfTheRun) {
    for (const auto& [records, exit_code, verdict] : {
             std::tuple{"@,ran,a,well\n@,passed", 0, Verdict::ac},
             {"x,ran,a,well\nx,passed", 0, Verdict::re},
             {"@,ran,b,well\n@,passed", 0, Verdict::re},
             {"@,ran,a,well", 0, Verdict::wa},
             {"@,ran,a,well\n@,passed", 1, Verdict::re},
             {"@,ran,a,well\n@,deaf", 0, Verdict::wa},
             {"@,cut short\n@,ran,a,well\n@,passed", 0, Verdict::wa},
             {"@,skipped\n@,ran,a,badly\n@,passed", 4, Verdict::skip},
             {",undefined,_Z1fv\n@,ran,a,well\n@,passed", 0, Verdict::ce},
         })
        EXPECT_EQ(result_of_records(records, exit_code).verdict, verdict) << records;
}

TEST(TestRecords, AReportNamesNoFolderOfOurs) {
    const CaseResult result = result_of_records(
        "@,failure,grader-src/grader-tests/m.cpp,4,at grader-src/grader-tests/m.cpp:3\n@,ran,a", 1);
    EXPECT_EQ(english(result.report), "m.cpp:4:\nat tests/m.cpp:3");
    sandbox::Run run;
    run.output = Descriptor::in_memory("");
    run.log = "grader-src/grader-tests/t.cpp:2: Assertion\ngrader-src/grader-unit1.cpp:5: f()";
    EXPECT_THAT(english(read_test_run(run, "a", {}, {.sources = {{"box.cpp", ""}}}).report),
                testing::EndsWith("\ntests/t.cpp:2: Assertion\nbox.cpp:5: f()"));
}

}  // namespace grader::cpp
