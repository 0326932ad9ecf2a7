#include "tools/authoring/kattis/import.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/group_kind.hpp"
#include "engine/language/language.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "render/messages/catalogue.hpp"
#include "tools/authoring/kattis/data.hpp"
#include "tools/authoring/kattis/programs.hpp"
#include "tools/authoring/kattis/statement.hpp"

namespace grader::authoring {
namespace importing {
namespace {

// For an accepted solution's case, unless the package allows more.
constexpr Duration trial_patience = std::chrono::seconds(60);
constexpr Duration usual_validation_time = std::chrono::seconds(60);

// DOMjudge keeps the limit beside problem.yaml.
std::optional<Duration> stated_time_limit(Package& package) {
    if (package.problem().time_limit) return package.problem().time_limit;
    if (package.has(".timelimit"))
        return kattis::read_seconds(package.text(".timelimit"), package.where(".timelimit"));
    const std::string ini = "domjudge-problem.ini";
    if (!package.has(ini)) return std::nullopt;
    package.leave_out(ini, "all but its time limit");
    for (const std::string& line : split_lines(package.text(ini))) {
        const auto parts = split(replace_all(replace_all(line, "'", ""), "\"", ""), '=');
        if (parts.size() == 2 && trim(parts[0]) == "timelimit")
            return kattis::read_seconds(parts[1], package.where(ini));
    }
    return std::nullopt;
}

class Importer {
public:
    Importer(const fs::path& package, const spec::Course& course, const std::string& id,
             const Workshop& workshop)
        : id_(id), added_(course, id), package_(package), workshop_(workshop) {}

    Imported run() {
        import_included_code(package_, added_.exercise_folder());
        validator_ = import_validator(package_, added_.testcase_folder());
        compare_ = import_data(package_, validator_, added_.testcase_folder(), notes_);
        title_ = import_statements(package_, id_, added_.exercise_folder(), notes_);
        solutions_ = read_solutions(package_);
        const std::optional<Duration> stated = stated_time_limit(package_);

        time_limit_ = std::max(stated.value_or(Duration{}), trial_patience);
        write_settings();
        if (validator_) compile_validator();
        const std::optional<Duration> slowest = try_accepted_solutions();
        time_limit_ = choose_time_limit(stated, slowest);
        write_settings();
        if (!package_.problem().memory) {
            notes_.push_back(fmt::format("The package has no memory limit, so {} is assumed.",
                                         to_string(typical_package_memory)));
        }
        write_solutions(solutions_, added_.reference_folder());
        return {added_.commit(), notes_, package_.left_out()};
    }

private:
    void write_settings() const {
        const kattis::Problem& problem = package_.problem();
        const auto in_mib = [](Bytes size) {
            return fmt::format("{}MiB", size.count / mib(1).count);
        };
        const auto fill = [&](YAML::Emitter& out) {
            put_text(out, "title", title_);
            out << "limits" << YAML::Flow << YAML::BeginMap << "time"
                << fmt::format("{}s", std::chrono::duration<double>(time_limit_).count())
                << "memory" << in_mib(problem.memory.value_or(typical_package_memory));
            if (problem.output) out << "output" << in_mib(*problem.output);
            out << YAML::EndMap;
            put_comparison(out, compare_);
            put_texts(out, "allow", {"luck"});
            if (!standard_.empty())
                out << "compile" << YAML::Flow << YAML::BeginMap << "standard" << standard_
                    << YAML::EndMap;
        };
        write_file(added_.exercise_folder() / "exercise.yaml", yaml_file(fill));
    }

    std::optional<Diagnostic> error_in_validator(const std::string& standard) {
        compare_.checker_standard = standard;
        write_settings();
        const Exercise exercise = judge::load_exercise(added_.draft(), id_);
        try {
            judge::AuthorTools(workshop_, exercise, 1).judges().at(0)->program();
            return std::nullopt;
        } catch (const InputError& error) {
            return error.diagnostics().front();
        }
    }

    // The draft will be gone when a message is read, so it must name the package's files.
    void compile_validator() {
        std::optional<Diagnostic> problem = error_in_validator("");
        if (!problem) return;
        for (const std::string& standard : default_language().newer_standards) {
            if (!error_in_validator(standard)) return;
        }
        fs::path file = validator_->origin;
        if (is_header_name(problem->where.file))
            file.replace_filename(base_name(problem->where.file));
        problem->where.file = package_.where(file).file;
        throw InputError(problem->where, problem->cause, problem->remedy);
    }

    std::vector<Result> grade(const std::vector<SourceFile>& sources,
                              const std::string& standard) const {
        Exercise exercise = judge::load_exercise(added_.draft(), id_);
        exercise.compile.standard = standard;
        const pipeline::Pipeline pipeline(workshop_, exercise, {});
        std::vector<Result> results(sources.size());
        parallel_for(sources.size(), workshop_.jobs(), [&](std::size_t index) {
            results[index] = pipeline.grade({.files = {sources[index]}});
        });
        return results;
    }

    // A package does not say which C++ it is written in.
    std::vector<Result> grade_in_fitting_standard(const std::vector<SourceFile>& sources) {
        const auto uncompiled = [](const std::vector<Result>& results) {
            return std::ranges::count(results, std::optional(Verdict::ce), &Result::verdict);
        };
        std::vector<Result> best = grade(sources, CompileSettings{}.standard);
        for (const std::string& standard : default_language().newer_standards) {
            if (uncompiled(best) == 0) break;
            std::vector<Result> newer = grade(sources, standard);
            if (uncompiled(newer) >= uncompiled(best)) continue;
            best = std::move(newer);
            standard_ = standard;
        }
        if (!standard_.empty())
            notes_.push_back(
                fmt::format("An accepted solution needs C++{}, so the exercise uses {}.",
                            standard_.substr(5), standard_));
        return best;
    }

    // The format's default is long, and every hanging validator would cost that much.
    std::vector<Result> grade_with_fitting_validator_time(const std::vector<SourceFile>& sources) {
        std::vector<Result> results = grade_in_fitting_standard(sources);
        if (package_.problem().validation_time ||
            std::ranges::count(results, std::optional(Reason::checker), &Result::reason) == 0)
            return results;
        compare_.checker_time = usual_validation_time;
        write_settings();
        return grade(sources, standard_.empty() ? CompileSettings{}.standard : standard_);
    }

    // Returns the time of its slowest case.
    Duration require_accepted(const Solution& solution, const Result& result) const {
        if (result.reason == Reason::checker) {
            throw InputError(
                package_.where(validator_->origin),
                fmt::format(
                    "for {}, {}", solution.origin,
                    replace_all(english(result.message), validator_->copy.native(), "this")),
                "A validator must exit with 42 or 43, and give scores only where the package "
                "allows them and within their range.");
        }
        if (result.status != Status::graded)
            throw Fault(FaultKind::system, english(result.message));
        Duration slowest{};
        for (const GroupResult& group : result.groups) {
            for (const CaseResult& item : group.cases) {
                slowest = std::max(slowest, item.cpu.value_or(Duration{}));
                if (item.verdict == Verdict::ac) continue;
                if (item.is_partly_right && !group.is_all_or_nothing) continue;
                kattis::refuse(
                    package_.where(solution.origin),
                    fmt::format("this accepted solution gets {} on {}/{}",
                                item.is_partly_right ? "only part of an all-or-nothing score"
                                                     : name_of(item.verdict),
                                group.name, item.name),
                    "Correct the case or the validator, or remove the solution.");
            }
        }
        return slowest;
    }

    // The slowest case of any of them; absent if none could be run.
    std::optional<Duration> try_accepted_solutions() {
        std::vector<Solution> accepted;
        std::vector<SourceFile> sources;
        for (const Solution& solution : solutions_) {
            if (solution.expected.empty())
                sources.push_back(accepted.emplace_back(solution).source);
        }
        const std::vector<Result> results = grade_with_fitting_validator_time(sources);
        std::optional<Duration> slowest;
        for (std::size_t index = 0; index < results.size(); ++index) {
            const Solution& solution = accepted[index];
            if (results[index].verdict == Verdict::ce) {
                package_.leave_out(solution.origin, "it does not compile here");
                std::erase_if(solutions_, [&](const Solution& other) {
                    return other.origin == solution.origin;
                });
            } else {
                slowest = std::max(slowest.value_or(Duration{}),
                                   require_accepted(solution, results[index]));
                // Here only full marks count as accepted.
                if (results[index].verdict != Verdict::ac)
                    std::ranges::find(solutions_, solution.origin, &Solution::origin)->expected =
                        "WA";
            }
        }
        if (slowest && std::ranges::count(solutions_, "", &Solution::expected) == 0)
            notes_.push_back(
                "No accepted C++ solution gets full marks. `grader verify` needs a reference/" +
                id_ + "/solution.cpp that does.");
        if (slowest) return slowest;
        notes_.emplace_back(
            "No accepted C++ solution could be run, so the cases are untried. `grader verify` "
            "needs a reference/" +
            id_ + "/solution.cpp.");
        return std::nullopt;
    }

    Duration choose_time_limit(std::optional<Duration> stated, std::optional<Duration> slowest) {
        if (stated && slowest && *slowest * 2 > *stated) {
            notes_.push_back(fmt::format(
                "The package's time limit of {} is tight: an accepted solution takes {} here.",
                to_string(*stated), to_string(*slowest)));
        }
        if (stated) return *stated;
        if (!slowest) {
            notes_.push_back(fmt::format("The package has no time limit, so {} is assumed.",
                                         to_string(Limits{}.time)));
            return Limits{}.time;
        }
        const kattis::Problem& problem = package_.problem();
        const Duration step = problem.time_resolution;
        const Duration least = std::max(scaled(*slowest, problem.time_multiplier), Duration(1));
        const Duration limit = step * ((least + step - Duration(1)) / step);
        notes_.push_back(fmt::format(
            "The package has no time limit, so it is {}: {} times the slowest accepted C++ "
            "solution's {} on this machine, rounded up.",
            to_string(limit), problem.time_multiplier, to_string(*slowest)));
        return limit;
    }

    std::string id_;
    NewExercise added_;
    Package package_;
    const Workshop& workshop_;
    std::optional<Validator> validator_;
    Comparison compare_;
    Duration time_limit_{};
    std::string title_;
    std::string standard_;  // Empty for the default.
    std::vector<Solution> solutions_;
    std::vector<std::string> notes_;
};

}  // namespace
}  // namespace importing

Imported import_package(const fs::path& package, const spec::Course& course, const std::string& id,
                        const Workshop& workshop) {
    return importing::Importer(package, course, id, workshop).run();
}

}  // namespace grader::authoring
