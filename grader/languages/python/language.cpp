// Python 3, as the engine sees it.
#include <algorithm>

#include "base/text.hpp"
#include "engine/explain/diagnosis.hpp"
#include "engine/judge/groups/run_case.hpp"
#include "languages/python/build.hpp"
#include "languages/python/traceback.hpp"
#include "sandbox/machine.hpp"

namespace grader::python {
namespace {

/// Adds the line of an uncaught exception, from a failure that the student sees if there is one.
class PythonDiagnosis final : public explain::Diagnosis {
public:
    using Diagnosis::Diagnosis;

    void explain_runs(explain::Inquest& inquest) const override {
        Diagnosis::explain_runs(inquest);
        const auto crash =
            std::ranges::find(inquest.failed, Verdict::re, &explain::RanCase::verdict);
        if (crash == inquest.failed.end()) return;
        judge::CaseRun plan = prepared_.suite().group_of(crash->index).run_of(crash->index.item);
        const std::optional<Counterexample>& small = inquest.counterexample;
        const bool takes_small = crash->is_hidden && small && small->verdict == Verdict::re;
        if (takes_small) {
            const judge::PreparedCase data = inquest.inputs.as_case(small->input);
            plan = {judge::invocation_for(prepared_.tools(), data), data.input};
        }
        const Program program(prepared_.workshop(), inquest.build.program.value());
        std::optional<Finding> finding = finding_in(
            program.run(plan.invocation, plan.input.open_copy()).log, inquest.build.sources);
        if (!finding) return;
        finding->verdict = Verdict::re;
        finding->from_hidden = crash->is_hidden && !takes_small;
        finding->also_seen = finding->from_hidden && (small || !inquest.failed[0].is_hidden);
        if (!finding->from_hidden || !could_spell_input(*finding, inquest.solution.files()))
            inquest.findings.push_back(std::move(*finding));
    }
};

class Python final : public Language {
public:
    Python()
        : Language({.id = "python",
                    .title = "Python",
                    .sources = {".py"},
                    .comment = "#",
                    .empty_program = "# Write what the statement asks for.\n",
                    .flush_advice = Message("python.flush"),
                    .package = "python3"}) {}

    Installation installation(const Workshop& workshop) const override {
        return workshop.tool<Interpreter>().installation();
    }

    std::vector<fs::path> reach(const Workshop& /*workshop*/) const override {
        return system_files();
    }

    Build build(const Workshop& workshop, const BuildRequest& request) const override {
        return build_program(workshop, request);
    }

    CompilerMessage first_error(std::string_view log,
                                const std::vector<SourceFile>& files) const override {
        constexpr std::string_view label = "error: ";
        for (const SourceFile& file : files) {
            if (!log.starts_with(file.name + ":")) continue;
            const std::vector<std::string> place = split(log.substr(file.name.size() + 1), ':');
            const auto number = [&](std::size_t i) {
                return static_cast<int>(parse_integer(place.at(i)).value_or(0));
            };
            return {{file.name, number(0), number(1)}, first_error(log, {}).text};
        }
        if (!contains(log, label)) return {};
        return {{}, std::string(trim(log.substr(log.find(label) + label.size())))};
    }

    // The log only chooses between two verdicts that cost the same.
    void read_ending(sandbox::Run& run, const Runnable& /*program*/,
                     const Limits& limits) const override {
        run.log = with_real_names(run.log);
        if (run.ending != sandbox::Ending::exited || run.code != 1 ||
            exception_in(run.log) != "MemoryError")
            return;
        if (sandbox::inherited_address_space() < limits.memory + sandbox::spare_address_space) {
            throw Fault(FaultKind::sandbox,
                        "the program may have crashed only because the grader inherited a low hard "
                        "limit; raise ulimit -Hv");
        }
        run.ending = sandbox::Ending::memory_limit;
    }

    SourceFile probe(bool /*starts_threads*/) const override {
        return {"probe.py",
                "import sys, threading\n"
                "end = threading.Event()\n"
                "for _ in range(int(sys.argv[1])):\n"
                "    threading.Thread(target=end.wait, daemon=True).start()\n"};
    }

    bool starts_threads(const Runnable& program) const override {
        return std::ranges::any_of(program.files, [](const auto& file) {
            return contains(file.second.read(), "threading");
        });
    }

    void examine(const Workshop& workshop, Checkup& checkup) const override {
        checkup.facts = {{"python", ""}};
        checkup.facts[0].second = installation(workshop).version;
        judge::require_printing(workshop, {"doctor.py", "print('WORD')\n"});
    }

    std::shared_ptr<const explain::Diagnosis> diagnosis(const judge::PreparedExercise& prepared,
                                                        const Notify& /*notify*/) const override {
        return std::make_shared<PythonDiagnosis>(prepared);
    }
};

}  // namespace

const Language& language() {
    static const Python instance;
    return instance;
}

}  // namespace grader::python

namespace grader {

const Language* python_language() {
    return &python::language();
}

}  // namespace grader
