#include "languages/cpp/diagnose/wrong/causes.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace grader::cpp {
namespace {

constexpr std::size_t most_reruns = 3;

bool has_fault(const std::vector<Finding>& faults, const Finding& fault) {
    return std::ranges::any_of(faults, [&](const Finding& other) {
        return other.kind == fault.kind && other.where.file == fault.where.file &&
               other.where.line == fault.where.line;
    });
}

bool is_off_by_one(const FailingInput& failure) {
    const auto actual = parse_integer(trim(failure.output.value_or("")));
    const auto expected = parse_integer(trim(failure.data.expected.open().read_at(0, Bytes{64})));
    return actual && expected && *actual != *expected &&
           std::max(*actual, *expected) - 1 == std::min(*actual, *expected);
}

class CauseFinder {
public:
    CauseFinder(const CheckedProgram& checked, const Trials& trials)
        : checked_(checked), trials_(trials), passing_(trials.passing) {}

    std::vector<Finding> run() && {
        for (const FailingInput& failure : deciding_inputs(trials_))
            deciding_.push_back({failure, checked_.faults_on(failure)});
        for (const Rerun& rerun : deciding_) sort_out(rerun);
        if (std::ranges::all_of(findings_, &Finding::also_seen)) look_at_other_inputs();
        return std::move(findings_);
    }

private:
    struct Rerun {
        FailingInput failure;
        std::vector<Finding> faults;
    };

    // What follows a cause in its run may be only its effect.
    void sort_out(const Rerun& rerun) {
        for (Finding fault : rerun.faults) {
            const auto known = std::ranges::find_if(
                findings_, [&](const Finding& other) { return has_fault({other}, fault); });
            if (known != findings_.end()) {
                if (known->also_seen) continue;
                return;
            }
            fault.also_seen = fault.also_seen || !is_cause(fault, rerun);
            findings_.push_back(fault);
            if (!fault.also_seen) return;
        }
    }

    bool is_cause(const Finding& fault, const Rerun& rerun) {
        const bool is_on_all = std::ranges::all_of(deciding_, [&](const Rerun& other) {
            return other.failure.verdict != rerun.failure.verdict || has_fault(other.faults, fault);
        });
        if (!is_on_all) return false;
        const bool ends_a_crash =
            rerun.failure.verdict == Verdict::re && has_fault({rerun.faults.back()}, fault);
        if (ends_a_crash || fault.kind == FindingKind::uninitialised) return true;
        if (passing_->empty() && rerun.failure.verdict == Verdict::wa)
            return matters(fault, rerun.failure);
        return !is_habit(fault, rerun.failure.data.input.size());
    }

    // With no right answer to compare with, the wrong one has to look like the fault's doing. An
    // overflow prints the same in every build, but a harmful one needs more than the smallest
    // input.
    bool matters(const Finding& fault, const FailingInput& failure) const {
        if (std::ranges::all_of(deciding_, is_off_by_one, &Rerun::failure)) return false;
        if (fault.kind == FindingKind::signed_overflow) return !trials_.fails_on_small_input;
        return !checked_.prints_the_same(failure);
    }

    // Whether the program does this on at least half of some inputs that it gets right: the
    // shortest, and those nearest in size. An overflow goes with the values and not with the size.
    bool is_habit(const Finding& fault, Bytes size) {
        constexpr std::size_t each = 2;
        std::vector<const judge::PreparedCase*> inputs;
        for (const judge::PreparedCase& data : *passing_) inputs.push_back(&data);
        std::stable_sort(
            inputs.begin() + static_cast<std::ptrdiff_t>(std::min(each, inputs.size())),
            inputs.end(), [&](const auto* a, const auto* b) {
                return distance(a->input.size(), size) < distance(b->input.size(), size);
            });
        inputs.resize(
            std::min(inputs.size(), fault.kind == FindingKind::signed_overflow ? each : 2 * each));
        const auto seen = std::ranges::count_if(inputs, [&](const judge::PreparedCase* data) {
            return has_fault(on_passing_.get(data->input.digest(),
                                             [&] { return checked_.faults_on_passing(*data); }),
                             fault);
        });
        return seen > 0 && 2 * seen >= std::ssize(inputs);
    }

    static double distance(Bytes a, Bytes b) {
        return std::abs(
            std::log(static_cast<double>(a.count + 1) / static_cast<double>(b.count + 1)));
    }

    void look_at_other_inputs() {
        std::size_t reruns = 0;
        for (const FailingInput& failure : trials_.failing) {
            const auto is_it = [&](const Rerun& rerun) {
                return rerun.failure.data.input.digest() == failure.data.input.digest();
            };
            if (std::ranges::any_of(deciding_, is_it)) continue;
            if (reruns >= most_reruns) return;
            reruns += is_runaway(failure.verdict) ? most_reruns : 1;
            for (Finding& fault : checked_.faults_on(failure)) {
                if (has_fault(findings_, fault)) continue;
                fault.also_seen = true;
                findings_.push_back(std::move(fault));
                return;
            }
        }
    }

    const CheckedProgram& checked_;
    const Trials& trials_;
    Lazy<std::vector<judge::PreparedCase>> passing_;
    Memo<std::vector<Finding>> on_passing_;
    std::vector<Rerun> deciding_;
    std::vector<Finding> findings_;
};

}  // namespace

std::vector<FailingInput> deciding_inputs(const Trials& trials) {
    std::vector<FailingInput> inputs;
    for (const FailingInput& failure : trials.failing) {
        const FailingInput& first = trials.failing[0];
        const bool stands_in = !first.is_shown && failure.verdict == first.verdict &&
                               inputs.size() < (is_runaway(first.verdict) ? 1 : most_reruns);
        if (failure.is_shown || stands_in) inputs.push_back(failure);
    }
    return inputs;
}

std::vector<Finding> find_faults(const CheckedProgram& checked, const Trials& trials) {
    return CauseFinder(checked, trials).run();
}

}  // namespace grader::cpp
