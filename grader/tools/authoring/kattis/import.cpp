#include "tools/authoring/kattis/import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "engine/judge/group_kind.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "render/messages/catalogue.hpp"
#include "tools/authoring/course_yaml.hpp"
#include "tools/authoring/kattis/data.hpp"
#include "tools/authoring/kattis/statement.hpp"

namespace grader::authoring {
namespace kattis {
namespace {

// For an accepted solution's case, unless the package allows more.
constexpr Duration trial_patience = std::chrono::seconds(60);
constexpr Duration usual_validation_time = std::chrono::seconds(60);

// DOMjudge keeps the limit beside problem.yaml.
std::optional<Duration> stated_time_limit(Package& package) {
    if (package.problem().time_limit) return package.problem().time_limit;
    if (package.has(".timelimit"))
        return read_seconds(package.text(".timelimit"), package.where(".timelimit"));
    const std::string ini = "domjudge-problem.ini";
    if (!package.has(ini)) return std::nullopt;
    package.leave_out(ini, "all but its time limit");
    for (const std::string& line : split_lines(package.text(ini))) {
        const auto parts = split(replace_all(replace_all(line, "'", ""), "\"", ""), '=');
        if (parts.size() == 2 && trim(parts[0]) == "timelimit")
            return read_seconds(parts[1], package.where(ini));
    }
    return std::nullopt;
}

class Importer {
public:
    Importer(const fs::path& package, const spec::Course& course, const std::string& id,
             const Workshop& workshop)
        : settings_{.id = id, .allows_luck = true},
          added_(course, id),
          package_(package),
          workshop_(workshop) {}

    Imported run() {
        const Problem& problem = package_.problem();
        import_included_code(package_, added_.exercise_folder());
        validator_ = import_validator(package_, added_.testcase_folder());
        settings_.comparison = import_data(package_, validator_, added_.testcase_folder());
        settings_.title = import_statements(package_, settings_.id, added_.exercise_folder());
        const std::optional<Duration> stated = stated_time_limit(package_);
        Limits& limits = settings_.limits;
        limits.time = std::max(stated.value_or(Duration{}), trial_patience);
        limits.stack = limits.memory = problem.memory.value_or(typical_package_memory);
        limits.output = problem.output.value_or(limits.output);
        if (validator_) compile_validator();
        limits.time = choose_time_limit(stated, import_solutions());
        if (!problem.memory)
            package_.note(fmt::format("The package has no memory limit, so {} is assumed.",
                                      to_string(limits.memory)));
        save();
        return {added_.commit(), package_.notes(), package_.left_out()};
    }

private:
    Exercise save() const {
        write_file(added_.exercise_folder() / "exercise.yaml", exercise_yaml(settings_));
        return added_.load();
    }

    // A package does not say which standard it is written in. The draft will be gone when a message
    // is read, so that must name the package's files.
    void compile_validator() {
        std::optional<Diagnostic> problem;
        for (const std::string& standard : followed_by({""}, default_language().newer_standards)) {
            settings_.comparison.checker_standard = standard;
            const Exercise exercise = save();
            try {
                judge::AuthorTools(workshop_, exercise, 1).judges().at(0)->program();
                return;
            } catch (const InputError& error) {
                if (!problem) problem = error.diagnostics().front();
            }
        }
        fs::path file = validator_->origin;
        if (is_header_name(problem->where.file))
            file.replace_filename(base_name(problem->where.file));
        problem->where.file = package_.where(file).file;
        throw InputError({*problem});
    }

    std::vector<Result> grade(const std::vector<Solution>& solutions) const {
        const Exercise exercise = save();
        const pipeline::Pipeline pipeline(workshop_, exercise, {});
        std::vector<Result> results(solutions.size());
        parallel_for(solutions.size(), workshop_.jobs(), [&](std::size_t index) {
            results[index] =
                pipeline.grade({.files = {solutions[index].source}}, {.wants_times = true});
        });
        return results;
    }

    std::vector<Result> grade_with_fitting_settings(const std::vector<Solution>& solutions) {
        const auto uncompiled = [](const std::vector<Result>& results) {
            return std::ranges::count(results, std::optional(Verdict::ce), &Result::verdict);
        };
        std::vector<Result> best = grade(solutions);
        std::string& standard = settings_.compile.standard;
        for (const std::string& newer : default_language().newer_standards) {
            if (uncompiled(best) == 0) break;
            const std::string older = std::exchange(standard, newer);
            std::vector<Result> results = grade(solutions);
            if (uncompiled(results) < uncompiled(best)) {
                best = std::move(results);
            } else {
                standard = older;
            }
        }
        if (!standard.empty())
            package_.note("An accepted solution needs " + standard +
                          ", so the exercise uses that.");
        // The format's default time is long, and every hanging validator would cost that much.
        if (package_.problem().validation_time ||
            std::ranges::count(best, std::optional(Reason::checker), &Result::reason) == 0)
            return best;
        settings_.comparison.checker_time = usual_validation_time;
        return grade(solutions);
    }

    // Returns the time of its slowest case.
    Duration require_accepted(const Solution& solution, const Result& result) const {
        if (result.reason == Reason::checker) {
            const std::string said =
                replace_all(english(result.message), validator_->copy.native(), "this");
            throw InputError(
                package_.where(validator_->origin),
                fmt::format("for {}, {}", solution.origin, said),
                "A validator must exit with 42 or 43, and give scores only where the package "
                "allows them and within their range.");
        }
        if (result.status != Status::graded)
            throw Fault(FaultKind::system, english(result.message));
        Duration slowest{};
        for (const GroupResult& group : result.groups) {
            for (const CaseResult& item : group.cases) {
                slowest = std::max(slowest, item.cpu.value_or(Duration{}));
                if (item.verdict == Verdict::ac ||
                    (item.is_partly_right && !group.is_all_or_nothing))
                    continue;
                refuse(package_.where(solution.origin),
                       fmt::format("this accepted solution gets {} on {}/{}",
                                   item.is_partly_right ? "only part of an all-or-nothing score"
                                                        : name_of(item.verdict),
                                   group.name, item.name),
                       "Correct the case or the validator, or remove the solution.");
            }
        }
        return slowest;
    }

    // Returns the slowest case of any accepted one; nothing if none could be run.
    std::optional<Duration> import_solutions() {
        std::vector<Solution> accepted = read_solutions(package_, true);
        const std::vector<Result> results = grade_with_fitting_settings(accepted);
        std::vector<Solution> kept;
        std::optional<Duration> slowest;
        for (std::size_t index = 0; index < results.size(); ++index) {
            Solution& solution = accepted[index];
            if (results[index].verdict == Verdict::ce) {
                package_.leave_out(solution.origin, "it does not compile here");
                continue;
            }
            slowest = std::max(slowest, {require_accepted(solution, results[index])});
            // Here only full marks count as accepted.
            if (results[index].verdict != Verdict::ac) solution.expected = "WA";
            kept.push_back(solution);
        }
        if (std::ranges::count(kept, "", &Solution::expected) == 0) {
            package_.note(fmt::format(
                "No accepted {} solution {}. `grader verify` needs a reference/{}/solution{}.",
                default_language().title,
                slowest ? "gets full marks" : "could be run, so the cases are untried",
                settings_.id, default_language().sources[0]));
        }
        std::ranges::move(read_solutions(package_, false), std::back_inserter(kept));
        write_solutions(kept, added_.reference_folder());
        return slowest;
    }

    Duration choose_time_limit(std::optional<Duration> stated, std::optional<Duration> slowest) {
        if (stated && slowest && *slowest * 2 > *stated) {
            package_.note(fmt::format(
                "The package's time limit of {} is tight: an accepted solution takes {} here.",
                to_string(*stated), to_string(*slowest)));
        }
        if (stated) return *stated;
        if (!slowest) {
            package_.note(fmt::format("The package has no time limit, so {} is assumed.",
                                      to_string(Limits{}.time)));
            return Limits{}.time;
        }
        const Problem& problem = package_.problem();
        const Duration step = problem.time_resolution;
        const Duration least = std::max(scaled(*slowest, problem.time_multiplier), Duration(1));
        const Duration limit = step * ((least + step - Duration(1)) / step);
        package_.note(
            fmt::format("The package has no time limit, so it is {}: {} times the slowest accepted "
                        "solution's {} on this machine, rounded up.",
                        to_string(limit), problem.time_multiplier, to_string(*slowest)));
        return limit;
    }

    Exercise settings_;  // What exercise.yaml will say.
    NewExercise added_;
    Package package_;
    const Workshop& workshop_;
    std::optional<Validator> validator_;
};

}  // namespace
}  // namespace kattis

Imported import_package(const fs::path& package, const spec::Course& course, const std::string& id,
                        const Workshop& workshop) {
    return kattis::Importer(package, course, id, workshop).run();
}

}  // namespace grader::authoring
