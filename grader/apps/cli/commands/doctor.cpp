// `grader doctor` says whether this machine can grade, and what it lacks.
#include <fmt/format.h>

#include "apps/cli/common.hpp"
#include "base/embedded.hpp"
#include "base/text.hpp"
#include "render/text/table.hpp"
#include "render/text/terminal.hpp"
#include "store/json.hpp"

namespace grader::cli {
namespace {

std::string advice_for(Containment lesser) {
    if (lesser == Containment::uid) {
        return "Landlock is missing, so submissions are confined in a chroot, which takes a moment "
               "to set up. Linux 5.13 or later with Landlock enabled avoids that.";
    }
    return "Submissions cannot be confined: `check` warns, and `grade` needs --allow-unconfined. "
           "Use Linux 5.13 or later with Landlock enabled (see /sys/kernel/security/lsm), or run "
           "as root.";
}

// False if nothing can be graded in it.
bool examine(const Language& language, const Workshop& workshop, store::Json& facts,
             std::vector<std::string>& advice) {
    Checkup checkup;
    bool works = true;
    try {
        language.examine(workshop, checkup);
    } catch (const Fault& fault) {
        works = false;
        checkup.advice.push_back(fmt::format(
            "Nothing can be graded{}: {}.",
            &language == &default_language() ? "" : " in " + language.title, fault.what()));
    }
    for (const auto& [name, value] : checkup.facts)
        facts[name] = value.empty() ? store::Json() : store::Json(value);
    advice.insert(advice.end(), checkup.advice.begin(), checkup.advice.end());
    return works;
}

Exit run_doctor(const Arguments& arguments) {
    Workshop workshop = open_workshop(arguments, Limits{}.memory);
    store::Json facts = {{"version", version()},    {"course", nullptr},
                         {"jobs", workshop.jobs()}, {"containment", nullptr},
                         {"cache", nullptr},        {"compiler", nullptr},
                         {"frameworks", nullptr},   {"memory_checker", nullptr}};
    std::vector<std::string> advice;
    bool can_grade = false;
    try {
        facts["course"] =
            spec::find_course(arguments.find("--course"), {fs::current_path()}).root.native();
    } catch (const InputError& error) {
        advice.emplace_back(error.what());
    }
    try {
        const Containment level = workshop.sandbox().containment();
        facts["containment"] = name_of(level);
        if (level != Containment::full) advice.push_back(advice_for(level));
        facts["cache"] = workshop.cache().folder().native();
        for (const Language* language : all_languages())
            can_grade |=
                examine(*language, workshop, facts, advice) && language == &default_language();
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
