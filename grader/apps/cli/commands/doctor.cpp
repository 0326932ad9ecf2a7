// `grader doctor` says whether this machine can grade, and what it lacks.
#include <fmt/format.h>

#include "apps/cli/common.hpp"
#include "base/embedded.hpp"
#include "base/text.hpp"
#include "engine/judge/memory/memory_checker.hpp"
#include "engine/judge/unit_tests/framework.hpp"
#include "render/text/table.hpp"
#include "render/text/terminal.hpp"
#include "store/json.hpp"

namespace grader::cli {
namespace {

std::string advice_for(Containment level) {
    switch (level) {
        case Containment::full:
            return {};
        case Containment::uid:
            return "Landlock is missing, so submissions are confined in a chroot, which takes a "
                   "moment to set up. Linux 5.13 or later with Landlock enabled avoids that.";
        case Containment::limits:
            return "Submissions cannot be confined: `check` warns, and `grade` needs "
                   "--allow-unconfined. Use Linux 5.13 or later with Landlock enabled (see "
                   "/sys/kernel/security/lsm), or run as root.";
    }
    return {};
}

// Builds and runs for real: the cache would hide a compiler that has broken since.
void try_a_program(cpp::Toolchain& toolchain) {
    const std::string word = random_name();
    const cpp::Build build = toolchain.build(
        {{{"doctor.cpp", "#include <cstdio>\nint main() { std::puts(\"" + word + "\"); }\n"}},
         cpp::flags_for({})});
    if (!build.program)
        throw Fault(FaultKind::compiler, "a right program does not compile: " + build.log);
    const sandbox::Run run =
        cpp::Program(toolchain, *build.program).run({}, Descriptor::in_memory());
    if (run.output.read_all() != word + "\n")
        throw Fault(FaultKind::sandbox, "a right program " + judge::describe_failure(run, {}));
}

store::Json memory_checker_of(cpp::Toolchain& toolchain, std::vector<std::string>& advice) {
    try {
        return judge::MemoryChecker(toolchain).name();
    } catch (const Fault& fault) {
        advice.push_back(fmt::format(
            "Exercises with a `memory` group cannot be graded, because {}.", fault.what()));
        return nullptr;
    }
}

Exit run_doctor(const Arguments& arguments) {
    cpp::Toolchain toolchain = open_toolchain(arguments, Limits{}.memory);
    store::Json facts = {{"version", version()},     {"course", nullptr},
                         {"jobs", toolchain.jobs()}, {"containment", nullptr},
                         {"cache", nullptr},         {"compiler", nullptr},
                         {"frameworks", nullptr},    {"memory_checker", nullptr}};
    std::vector<std::string> advice;
    bool can_grade = false;
    try {
        facts["course"] =
            spec::find_course(arguments.find("--course"), {fs::current_path()}).root.native();
    } catch (const InputError& error) {
        advice.emplace_back(error.what());
    }
    try {
        const Containment level = toolchain.sandbox().containment();
        facts["containment"] = name_of(level);
        if (level != Containment::full) advice.push_back(advice_for(level));
        facts["cache"] = toolchain.cache().folder().native();
        facts["compiler"] = toolchain.compiler().version;
        try_a_program(toolchain);
        can_grade = true;
        const std::vector<std::string> frameworks = judge::installed_frameworks(toolchain);
        facts["frameworks"] =
            frameworks.empty() ? store::Json() : store::Json(join(frameworks, ", "));
        if (frameworks.empty())
            advice.emplace_back(
                "For exercises with unit tests, install libgtest-dev, catch2 or doctest-dev.");
        facts["memory_checker"] = memory_checker_of(toolchain, advice);
    } catch (const Fault& fault) {
        advice.push_back(fmt::format("Nothing can be graded: {}.", fault.what()));
    }

    if (wants_json(arguments)) {
        facts.update({{"format", current_format}, {"can_grade", can_grade}, {"advice", advice}});
        print(store::dump(facts));
    } else {
        std::vector<render::Row> rows;
        for (const auto& fact : facts.items()) {
            const store::Json& value = fact.value();
            rows.push_back({fact.key(), value.is_null()     ? "none"
                                        : value.is_string() ? value.get<std::string>()
                                                            : value.dump()});
        }
        print(render::render_table(rows));
        if (can_grade) advice.emplace_back("A test program compiled and ran.");
        for (const std::string& line : advice) print("\n" + render::paragraph(line, "", {}));
    }
    return can_grade ? Exit::success : Exit::not_graded;
}

}  // namespace

Subcommand doctor_command() {
    return {"doctor", "Report the compiler and the containment level",
            with_common({text_or_json()}), run_doctor};
}

}  // namespace grader::cli
