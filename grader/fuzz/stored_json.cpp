// Fuzz targets for the JSON that an earlier grading or Gradescope wrote, and anyone may have
// edited.
#include "base/encoding.hpp"
#include "course/ledger/records.hpp"
#include "course/lms/systems/gradescope/metadata.hpp"
#include "fuzz/target.hpp"
#include "render/html/pages.hpp"
#include "render/text/text_report.hpp"
#include "store/result_json.hpp"
#include "store/summary_json.hpp"

namespace grader::fuzz {
namespace {

std::string stored_by_release_1(const char* name) {
    return read_file(fs::path(GRADER_SOURCE_DIR) / "grader/tests/data/release-1/course" / name);
}

// Without indents, so that more of the fuzzer's changes fall on values.
std::string compact_result(const char* name) {
    return store::Json::parse(stored_by_release_1(name)).dump();
}

// A result that opens is shown to the student again, so it must render.
void fuzz_result(std::string_view text) {
    Result result;
    try {
        result = store::result_from_json(store::ParsedJson::parse(text));
    } catch (const std::exception& error) {
        throw InputError({"result.json"}, error.what());
    }
    const store::Json written = store::to_json(result);
    REQUIRE(store::to_json(store::result_from_json(written)) == written);
    const View view = StudentView(result);
    REQUIRE(is_utf8(render::render_text(view, {})));
    REQUIRE(is_utf8(render::render_feedback(
        {"HW", {}, render::redacted({{"A", exercise_grade_of(result, {}), view}})})));
}

const Target result_target("result", fuzz_result,
                           {compact_result("graded/results/1002/divisor.json"),
                            compact_result("graded/results/1003/total.json"),
                            compact_result("graded/results/1003/total-function.json"),
                            compact_result("graded/results/1004/total.json")});

void fuzz_summary(std::string_view text) {
    const ClassSummary stored = store::read_summary(scratch_file("summary.json", text));
    const std::string written = store::summary_json(stored);
    REQUIRE(store::summary_json(store::read_summary(scratch_file("again.json", written))) ==
            written);
    REQUIRE(is_utf8(render::render_index(stored)));
}

const Target summary_target("summary", fuzz_summary, {stored_by_release_1("shard-2/summary.json")});

void fuzz_shard(std::string_view text) {
    const auto shard = ledger::record_in<ledger::Shard>({.body = std::string(text)});
    REQUIRE(shard.index >= 1 && shard.index <= shard.count);
    const std::string written = ledger::body_of(shard);
    REQUIRE(ledger::body_of(ledger::record_in<ledger::Shard>({.body = written})) == written);
}

const Target shard_target("shard", fuzz_shard, {stored_by_release_1("shard-2/shard.json")});

void fuzz_gradescope_metadata(std::string_view text) {
    lms::read_gradescope_metadata(scratch_file("submission_metadata.json", text));
}

const Target gradescope_metadata_target(
    "gradescope-metadata", fuzz_gradescope_metadata,
    {R"({"created_at": "2026-10-05T14:22:32.365-07:00", "users": [{"assignment": {"due_date": null}}],
"assignment": {"due_date": "2026-10-05T23:00:00Z"}})"});

}  // namespace
}  // namespace grader::fuzz
