#include "tools/cluster/shards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "render/text/class_tables.hpp"
#include "tools/cluster/shard_inputs.hpp"

namespace grader::cluster {
namespace {

// 0 if it is no number.
std::size_t shard_number(std::string_view text) {
    std::size_t number = 0;
    const char* end = text.data() + text.size();
    return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

template <class Time>
std::string ticks_of(const std::optional<Time>& time) {
    return time ? std::to_string(time->time_since_epoch().count()) : "";
}

std::string given_time_text(const GivenTime& time) {
    return ticks_of(std::optional(time.instant)) +
           (time.utc_offset ? fmt::format(" {}", time.utc_offset->count()) : "");
}

Digest hash_of_assignment(const classroom::Batch& batch) {
    const Assignment& assignment = batch.assignment;
    std::vector<std::string> parts = {assignment.title, ticks_of(assignment.due),
                                      std::to_string(assignment.utc_offset.count())};
    const auto add = [&](const std::vector<std::string>& rule) {
        parts.push_back(hash_of_parts(rule));
    };
    for (const auto& [assigned, pipeline] : batch.pipelines) {
        const Exercise& exercise = pipeline.exercise();
        add({"exercise", assigned.id, assigned.file, exercise.title,
             assigned.points ? to_string(*assigned.points) : "",
             to_string(max_score(exercise.suite))});
    }
    if (const std::optional<LatePolicy>& late = assignment.late) {
        add({"late", to_string(late->percent_per_day), std::to_string(late->grace.count()),
             std::to_string(late->max_days.value_or(-1))});
    }
    if (assignment.counts != Counts::latest) add({"counts", name_of(assignment.counts)});
    if (assignment.timezone) add({"timezone", assignment.timezone->place()});
    for (const ManualPart& part : assignment.manual)
        add({"manual", part.id, to_string(part.max_score)});
    for (const Team& team : assignment.teams) add({"team", team.name, hash_of_parts(team.members)});
    for (const auto& [student, given] : assignment.extensions)
        add({"extension", student, given_time_text(given.value)});
    for (const auto& [student, given] : assignment.submitted)
        add({"submitted", student, given_time_text(given.value)});
    for (const auto& [student, given] : assignment.overrides)
        add({"override", student, to_string(given.value.score), given.value.reason});
    return hash_of_parts(parts);
}

void require_same_shard(const fs::path& folder, Shard wanted) {
    const std::optional<ledger::Shard> stored = shard_in(folder);
    if (!stored) return;
    const Shard held{stored->index, stored->count};
    if (held == wanted) return;
    throw InputError(
        {folder},
        fmt::format("this folder holds shard {}, not {}", to_string(held), to_string(wanted)),
        "Give each shard its own folder for --out.");
}

}  // namespace

Shard parse_shard(const std::string& text) {
    const std::vector<std::string> numbers = split(text, '/');
    if (numbers.size() == 2) {
        const Shard shard{shard_number(numbers[0]), shard_number(numbers[1])};
        if (shard.index >= 1 && shard.index <= shard.count) return shard;
    }
    throw InputError({}, "--shard cannot be \"" + text + "\"",
                     "Write I/N with I from 1 to N, such as 2/8.");
}

std::string to_string(Shard shard) {
    return fmt::format("{}/{}", shard.index, shard.count);
}

std::vector<classroom::Student> students_of(Shard shard,
                                            const std::vector<classroom::Student>& whole_class) {
    std::vector<classroom::Student> students;
    for (std::size_t i = 0; i < whole_class.size(); ++i) {
        if (i % shard.count == shard.index - 1) students.push_back(whole_class[i]);
    }
    return students;
}

Digest hash_of_roster(const std::vector<lms::RosterEntry>& roster) {
    std::vector<std::string> rows;
    rows.reserve(roster.size());
    for (const lms::RosterEntry& entry : roster)
        rows.push_back(hash_of_parts({entry.student, entry.name, ticks_of(entry.submitted)}));
    std::ranges::sort(rows);
    return hash_of_parts(rows);
}

Digest hash_of_roster_terms(const std::vector<lms::RosterEntry>& roster) {
    std::vector<std::string> rows;
    rows.reserve(roster.size());
    for (const lms::RosterEntry& entry : roster)
        rows.push_back(hash_of_parts({entry.student, entry.group, ticks_of(entry.due)}));
    std::ranges::sort(rows);
    return hash_of_parts(rows);
}

Digest hash_of_class(const std::vector<classroom::Student>& students) {
    std::vector<std::string> parts;
    for (const classroom::Student& student : students) {
        parts.insert(parts.end(), {student.key, student.name, student.team});
        for (const totals::Attempt& attempt : student.attempts) {
            const Timing& timing = attempt.timing;
            parts.push_back(fmt::format("{} {} {} {}", ticks_of(timing.recorded),
                                        ticks_of(timing.stamped), ticks_of(timing.due),
                                        timing.marked_late));
        }
    }
    return hash_of_parts(parts);
}

classroom::GradingReport grade_shard(const classroom::Batch& batch, const ShardRequest& request) {
    const fs::path& folder = batch.out.root();
    require_same_shard(folder, request.shard);
    const std::vector<classroom::Student> students =
        students_of(request.shard, request.whole_class);
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    ledger::Shard stored{.index = request.shard.index,
                         .count = request.shard.count,
                         .command = request.command,
                         .started_ms = std::chrono::floor<std::chrono::milliseconds>(now).count(),
                         .inputs = inputs_of(batch, students),
                         .assignment_hash = hash_of_assignment(batch),
                         .class_hash = hash_of_class(request.whole_class),
                         .roster_hash = hash_of_roster(request.roster),
                         .roster_terms_hash = hash_of_roster_terms(request.roster),
                         .max_score = max_score(batch.assignment.manual),
                         .has_late_policy = batch.assignment.late.has_value(),
                         .encoding = batch.assignment.encoding,
                         .attention = classroom::attention_before_grading(batch)};
    for (const auto& [assigned, pipeline] : batch.pipelines)
        stored.max_score += assigned.points.value_or(max_score(pipeline.exercise().suite));
    for (const classroom::Student& student : students) {
        if (student.index) stored.handed_in.push_back(student.key);
    }
    const auto record = [&] {
        batch.out.ledger().put(ledger::Kind::shard, ledger::body_of(stored));
        batch.out.ledger().commit();
    };
    record();
    // No changes are listed: students move between shards, so only the merge can tell them.
    ClassSummary summary = classroom::grade_class(batch, students);
    classroom::GradingReport report{.text = render::summary_text(summary, false, {}),
                                    .is_all_graded = is_all_graded(summary)};
    report.json = batch.out.commit(std::move(summary),
                                   classroom::setup_of(batch.assignment, batch.download), {});
    stored.is_finished = true;
    record();
    return report;
}

std::optional<ledger::Shard> shard_in(const fs::path& folder) {
    if (!classroom::has_ledger(folder)) return std::nullopt;
    const auto entry = ledger::Ledger(folder / ledger::ledger_file).latest(ledger::Kind::shard);
    return entry ? std::optional(ledger::record_in<ledger::Shard>(*entry)) : std::nullopt;
}

bool holds_finished_shard(const fs::path& folder, Shard shard) {
    try {
        const std::optional<ledger::Shard> stored = shard_in(folder);
        return stored && Shard{stored->index, stored->count} == shard && stored->is_finished;
    } catch (const InputError&) {  // A node that was lost may leave any bytes, and none is needed.
        remove_tree(folder);
        return false;
    }
}

}  // namespace grader::cluster
