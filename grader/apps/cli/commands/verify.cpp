// `grader verify` tests an exercise's suite against its own solutions.
#include "apps/cli/common.hpp"
#include "tools/authoring/verify/verification_report.hpp"

namespace grader::cli {
namespace {

Exit run_verify(const Arguments& arguments) {
    const spec::Course course = open_course(arguments);
    std::vector<Exercise> exercises;
    Bytes memory;
    for (const std::string& id :
         arguments.has("ID") ? arguments.all("ID") : spec::exercise_ids(course)) {
        memory = std::max(memory, exercises.emplace_back(open_exercise(course, id)).limits.memory);
    }
    if (exercises.empty())
        throw InputError({course.root}, "the course has no exercises",
                         "Start one with `grader new ID`.");
    Workshop workshop = open_workshop(arguments, memory);
    warn_if_unconfined(workshop, {course.root});

    const authoring::VerifyOptions options{judge_options(arguments), arguments.has("--mutants"),
                                           arguments.has("--strict")};
    store::Json verifications = store::Json::array();
    bool sound = true;
    authoring::verify(workshop, exercises, options,
                      [&](const authoring::Verification& verification) {
                          sound = sound && verification.flaws.empty();
                          wants_json(arguments)
                              ? verifications.push_back(authoring::verification_json(verification))
                              : print(authoring::render_verification(verification));
                      });
    if (wants_json(arguments))
        print(store::dump(
            {{"format", current_format}, {"sound", sound}, {"exercises", verifications}}));
    return sound ? Exit::success : Exit::failure;
}

}  // namespace

Subcommand verify_command() {
    return {
        "verify", "Prove that an exercise's tests are valid and strong",
        with_common(
            {{"ID", "", "The exercises (default: all)", Presence::repeated},
             {"--mutants", "", "Also grade small edits of the reference, and show those that pass"},
             {"--strict", "", "Count notes, such as a missing validator, as flaws"},
             {"--fresh", "", "Run the wrong solutions again too, ignoring stored verdicts"},
             text_or_json()}),
        run_verify};
}

}  // namespace grader::cli
