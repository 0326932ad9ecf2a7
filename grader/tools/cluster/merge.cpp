#include "tools/cluster/merge.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "course/totals/totals.hpp"
#include "tools/cluster/shard_inputs.hpp"

namespace grader::cluster {
namespace {

using ledger::Kind;

constexpr std::size_t most_missing_shards_named = 20;

std::string shard_label(const ShardFolder& folder) {
    return fmt::format("shard {} in {}", to_string(place_of(folder.stored)), folder.path.native());
}

std::string shard_command(const ShardFolder& like, Shard shard, const fs::path& out) {
    std::vector<std::string> words;
    for (const std::string& word : like.stored.command) words.push_back(shell_quote(word));
    return fmt::format("{} --shard {} --out {}", join(words, " "), to_string(shard),
                       shell_quote(out.native()));
}

Diagnostic to_grade_again(const ShardFolder& folder, const ShardFolder& like,
                          const std::string& cause) {
    return {{folder.path},
            fmt::format("shard {} {}", to_string(place_of(folder.stored)), cause),
            "Grade it again: " + shard_command(like, place_of(folder.stored), folder.path)};
}

void check_each_shard_once(const std::vector<ShardFolder>& shards,
                           std::vector<Diagnostic>& mistakes) {
    const ShardFolder& latest = shards.front();
    const std::size_t count = latest.stored.count;
    std::map<std::size_t, const ShardFolder*> by_index;
    for (const ShardFolder& folder : shards) {
        const std::string name = to_string(place_of(folder.stored));
        if (folder.stored.count != count) {
            mistakes.push_back(
                {{folder.path},
                 fmt::format("shard {} is of another split than {}", name, shard_label(latest)),
                 "Leave this folder out of `grader merge`."});
        } else if (const auto [first, is_new] = by_index.emplace(folder.stored.index, &folder);
                   !is_new) {
            mistakes.push_back({{folder.path},
                                fmt::format("shard {} is given twice: it is also in {}", name,
                                            first->second->path.native()),
                                "Leave one of them out of `grader merge`."});
        }
    }
    for (std::size_t index = 1, named = 0; index <= count && named < most_missing_shards_named;
         ++index) {
        if (by_index.contains(index)) continue;
        ++named;
        const Shard missing{index, count};
        mistakes.push_back(
            {{},
             fmt::format("shard {} is missing", to_string(missing)),
             "Name its folder too, or grade it: " +
                 shard_command(latest, missing, fmt::format("shard-{}-of-{}", index, count))});
    }
}

// These two complete "was graded with", and are empty where the two agree.
std::string grading_difference(const ledger::Shard& a, const ledger::Shard& b) {
    if (a.assignment_hash != b.assignment_hash) return "another assignment or --languages";
    if (a.encoding != b.encoding) return "another encoding";
    if (a.roster_hash != b.roster_hash ||
        (a.roster_terms_hash && b.roster_terms_hash && a.roster_terms_hash != b.roster_terms_hash))
        return "another gradebook's students";
    if (a.class_hash != b.class_hash) return "another class";
    return {};
}

std::string record_difference(const Record& a, const Record& b) {
    const auto versus = [](const char* what, const std::string& x, const std::string& y) {
        return fmt::format("{} ({}, not {})", what, x, y);
    };
    if (a.grader_version != b.grader_version)
        return versus("another grader version", a.grader_version, b.grader_version);
    if (a.compiler != b.compiler) return versus("another compiler", a.compiler, b.compiler);
    if (a.flags != b.flags) return versus("other flags", join(a.flags, " "), join(b.flags, " "));
    if (a.limits != b.limits) return "other limits or another --time-scale";
    if (a.suite_hash != b.suite_hash) return "other tests";
    return {};
}

std::string without_measurements(Result result) {
    for (GroupResult& group : result.groups) {
        for (CaseResult& one : group.cases) {
            one.cpu.reset();
            one.memory.reset();
        }
    }
    if (result.record) result.record->course.clear();  // Each machine may have its own copy.
    return ledger::body_of(result);
}

}  // namespace

ShardSet::ShardSet(const std::vector<fs::path>& folders) {
    if (folders.empty()) throw InputError({}, "no shards were given", "Name each shard's folder.");
    std::vector<Diagnostic> mistakes;
    for (const fs::path& folder : folders) {
        if (std::optional<ledger::Shard> stored = shard_in(folder)) {
            shards_.push_back({folder, std::move(*stored)});
        } else {
            mistakes.push_back({{folder},
                                fs::is_directory(folder) ? "this folder holds no shard"
                                                         : "there is no such folder",
                                "Name the folders that `grader grade --shard I/N` wrote."});
        }
    }
    if (shards_.empty()) throw InputError(std::move(mistakes));
    std::ranges::stable_sort(shards_, std::greater(),
                             [](const ShardFolder& folder) { return folder.stored.started_ms; });
    check_each_shard_once(shards_, mistakes);

    const ShardFolder& latest = shards_.front();
    for (const ShardFolder& folder : shards_) {
        if (folder.stored.count != latest.stored.count) continue;
        const std::string difference = grading_difference(folder.stored, latest.stored);
        if (!difference.empty()) {
            mistakes.push_back(to_grade_again(
                folder, latest,
                fmt::format("was graded with {} than {}", difference, shard_label(latest))));
        } else if (const std::optional<Diagnostic> mistake = take_in(folder)) {
            mistakes.push_back(*mistake);
        }
    }
    std::ranges::sort(members_, {}, &marks::ClassMember::key);
    if (!mistakes.empty()) throw InputError(std::move(mistakes));

    PresentInputs present;
    for (const ShardFolder& folder : shards_) {
        std::vector<std::string> changed;
        for (const ledger::ShardInput& input : folder.stored.inputs) {
            if (present.has_changed(input)) changed.push_back(input.path);
        }
        if (!changed.empty())
            mistakes.push_back(
                to_grade_again(folder, folder, "was graded before a change to " + listed(changed)));
    }
    if (!mistakes.empty()) throw InputError(std::move(mistakes));
}

std::vector<std::string> ShardSet::handed_in() const {
    std::vector<std::string> students;
    for (const ShardFolder& folder : shards_) {
        students.insert(students.end(), folder.stored.handed_in.begin(),
                        folder.stored.handed_in.end());
    }
    std::ranges::sort(students);
    return students;
}

std::optional<Diagnostic> ShardSet::take_in(const ShardFolder& folder) {
    if (!folder.stored.is_finished) return to_grade_again(folder, folder, "is unfinished");
    const classroom::StoredClass shard = classroom::read_ledger(folder.path);
    if (!shard.ledger->is_sound())
        return to_grade_again(folder, folder, "has a damaged ledger, so delete its folder");
    if (setup_.terms.exercises.empty()) setup_ = shard.setup;
    for (const StudentGrade& grade : shard.summary.student_grades) {
        members_.push_back(marks::member_of(grade));
        max_score_ = grade.max_score;
        for (const render::ShownWork& work :
             classroom::shown_work(shard.entries_of(grade.student), grade)) {
            const std::optional<Record>& record = work.view->record;
            if (!record) continue;
            const auto& [first, where] =
                firsts_.try_emplace({work.grade.exercise, record->language}, *record, &folder)
                    .first->second;
            const std::string difference = record_difference(*record, first);
            if (difference.empty()) continue;
            return to_grade_again(folder, *where,
                                  fmt::format("graded {} with {} than {}", work.grade.exercise,
                                              difference, shard_label(*where)));
        }
    }
    return std::nullopt;
}

void ShardSet::require_roster(const std::vector<lms::RosterEntry>& roster,
                              const fs::path& gradebook) const {
    const ledger::Shard& stored = shards_.front().stored;
    if (hash_of_roster(roster) == stored.roster_hash &&
        (!stored.roster_terms_hash || hash_of_roster_terms(roster) == stored.roster_terms_hash))
        return;
    throw InputError({gradebook}, "the shards were not graded with this gradebook's students",
                     "Run each shard's `grader grade` again with --gradebook " +
                         shell_quote(gradebook.native()) + ". Unchanged work is not repeated.");
}

bool ShardSet::is_current(const Result& result) const {
    if (!result.record) return true;
    const auto first = firsts_.find({result.exercise, result.record->language});
    return first != firsts_.end() && record_difference(*result.record, first->second.first).empty();
}

// As in one run, a result that has not changed stays, and so out of the history.
void ShardSet::copy_student(const ledger::Entries& from, ledger::Entries& to) const {
    std::vector<totals::Attempt> attempts;
    for (const ledger::Entry& entry : from.all()) {
        if (entry.kind == Kind::attempt)
            attempts.push_back(ledger::record_in<totals::Attempt>(entry));
        if (&entry != from.latest(entry.kind, entry.name)) continue;
        const ledger::Entry* known = to.latest(entry.kind, entry.name);
        const bool is_content = entry.kind == Kind::files || entry.kind == Kind::bytes;
        if (entry.kind == Kind::enrolment || (is_content && known == nullptr))
            to.put(entry.kind, entry.name, entry.body);
        if (entry.kind != Kind::result) continue;
        const auto result = ledger::record_in<Result>(entry);
        if (known == nullptr ||
            without_measurements(ledger::record_in<Result>(*known)) != without_measurements(result))
            to.add(entry.kind, entry.name, entry.body);
    }
    if (const ledger::Entry* enrolment = from.latest(Kind::enrolment)) {
        const std::size_t present =
            ledger::record_in<ledger::Enrolment>(*enrolment).present_attempts;
        attempts.erase(attempts.begin(), attempts.end() - static_cast<std::ptrdiff_t>(
                                                              std::min(present, attempts.size())));
    }
    classroom::record_attempts(to, attempts, setup_.terms);
}

StudentGrade ShardSet::total_student(ledger::Entries& entries, totals::Floors floors) {
    const auto own = ledger::latest_record<ledger::Enrolment>(entries, Kind::enrolment);
    Assignment terms = setup_.terms;
    if (own.extension) terms.extensions[entries.student()] = {*own.extension};
    if (own.submitted) terms.submitted[entries.student()] = {*own.submitted};
    if (own.override) terms.overrides[entries.student()] = {*own.override};
    const auto look_up = [&](std::size_t part, const Submission& submission,
                             const classroom::StoredResult& stored) -> std::optional<Result> {
        if (stored.is_of_same_files && is_current(*stored.result)) return std::nullopt;
        has_left_work_ = true;
        return Result{.exercise = terms.exercises[part].id,
                      .student = submission.student,
                      .name = submission.name,
                      .status = Status::not_graded,
                      .reason = Reason::system,
                      .message = Message("result.no_shard"),
                      .max_score = stored.result ? stored.result->max_score : Points{}};
    };
    return classroom::grade_student(entries, {terms, look_up, floors});
}

ClassSummary ShardSet::merge_into(const classroom::OutputFolder& out, totals::Floors floors) {
    const ledger::Shard& latest = shards_.front().stored;
    ClassSummary merged{setup_.terms.title, {}, latest.attention};
    for (const ShardFolder& folder : shards_) {
        const classroom::StoredClass shard = classroom::read_ledger(folder.path);
        for (const StudentGrade& grade : shard.summary.student_grades) {
            const ledger::Entries theirs = shard.entries_of(grade.student);
            ledger::Entries entries = out.ledger().read(grade.student);
            copy_student(theirs, entries);
            // A grade that comes without the student's terms stands as it is.
            const bool has_terms = theirs.latest(Kind::enrolment) != nullptr;
            if (!has_terms) entries.put(Kind::work, {}, theirs.latest(Kind::work)->body);
            merged.student_grades.push_back(has_terms ? total_student(entries, floors) : grade);
            out.ledger().add(std::move(entries));
        }
        if (shard_in(folder.path).value().started_ms != folder.stored.started_ms) {
            throw InputError({folder.path}, "this shard was graded again during the merge",
                             "Wait for it to finish, then merge again.");
        }
    }
    std::ranges::sort(merged.student_grades, {}, &StudentGrade::student);
    for (std::string& line : totals::class_attention(merged.student_grades, latest.has_late_policy))
        merged.attention.push_back(std::move(line));
    return merged;
}

}  // namespace grader::cluster
