#include "tools/cluster/merge.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "course/classroom/earlier_uploads.hpp"
#include "course/classroom/stored_class.hpp"
#include "course/totals/mistakes.hpp"
#include "course/totals/totals.hpp"
#include "render/html/pages.hpp"
#include "store/result_json.hpp"
#include "store/work_json.hpp"
#include "tools/cluster/shard_inputs.hpp"

namespace grader::cluster {
namespace {

constexpr std::size_t most_missing_shards_named = 20;

Shard shard_in(const ShardFolder& folder) {
    return {folder.stored.index, folder.stored.count};
}

std::string shard_label(const ShardFolder& folder) {
    return fmt::format("shard {} in {}", to_string(shard_in(folder)), folder.path.native());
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
            fmt::format("shard {} {}", to_string(shard_in(folder)), cause),
            "Grade it again: " + shard_command(like, shard_in(folder), folder.path)};
}

Result read_result(const ShardFolder& folder, const StudentGrade& student_grade,
                   const ExerciseGrade& part) {
    return store::read_result(folder.path /
                              classroom::result_path(student_grade.student, part.exercise));
}

void check_each_shard_once(const std::vector<ShardFolder>& shards,
                           std::vector<Diagnostic>& mistakes) {
    const ShardFolder& latest = shards.front();
    const std::size_t count = latest.stored.count;
    std::map<std::size_t, const ShardFolder*> by_index;
    for (const ShardFolder& folder : shards) {
        const std::string name = to_string(shard_in(folder));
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
std::string grading_difference(const store::StoredShard& a, const store::StoredShard& b) {
    if (a.assignment_hash != b.assignment_hash) return "another assignment";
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

// The first record seen of each exercise in each language, and where.
using FirstRecords = std::map<std::string, std::pair<Record, const ShardFolder*>>;

std::optional<Diagnostic> check_records(const ShardFolder& folder, FirstRecords& firsts) {
    for (const StudentGrade& student_grade : folder.summary.student_grades) {
        for (const ExerciseGrade& part : student_grade.parts) {
            const std::optional<Record> record = read_result(folder, student_grade, part).record;
            if (!record) continue;
            const auto& [first, where] =
                firsts.try_emplace(part.exercise + "/" + record->language, *record, &folder)
                    .first->second;
            const std::string difference = record_difference(*record, first);
            if (difference.empty()) continue;
            return to_grade_again(folder, *where,
                                  fmt::format("graded {} with {} than {}", part.exercise,
                                              difference, shard_label(*where)));
        }
    }
    return std::nullopt;
}

store::Json without_measurements(Result result) {
    for (GroupResult& group : result.groups) {
        for (CaseResult& one : group.cases) {
            one.cpu.reset();
            one.memory.reset();
        }
    }
    if (result.record) result.record->course.clear();  // Each machine may have its own copy.
    return store::to_json(result);
}

// As in one run, a result that has not changed stays, and so out of the history.
void copy_student(const ShardFolder& folder, StudentGrade& student_grade,
                  const classroom::OutputFolder& out) {
    for (ExerciseGrade& part : student_grade.parts) {
        const Result result = read_result(folder, student_grade, part);
        part.mistakes = totals::mistakes_in(result);  // Release 1 stored none.
        const std::optional<Result> stored =
            out.stored_result(student_grade.student, part.exercise);
        if (!stored || without_measurements(*stored) != without_measurements(result))
            out.put_result(result);
    }
    if (const fs::path work = folder.path / classroom::work_path(student_grade.student);
        fs::exists(work))
        out.put_work(student_grade.student, read_file(work));
    out.put_feedback(student_grade.student,
                     read_file(folder.path / classroom::feedback_path(student_grade.student)));
}

// A shard does not know what earlier gradings into `out` saw.
void count_earlier_time(const std::string& title, const store::GradingSetup& setup,
                        StudentGrade& student_grade, const classroom::OutputFolder& out) {
    if (student_grade.submitted.empty()) return;
    const std::optional<TimedUpload> upload =
        store::read_work(out.root() / classroom::work_path(student_grade.student)).upload;
    if (!upload || !classroom::count_earlier_uploads(
                       out, student_grade, *upload, classroom::late_terms_of(student_grade, setup)))
        return;
    out.put_feedback(
        student_grade.student,
        render::render_feedback(
            {title, student_grade,
             classroom::read_shown_work(out.root(), student_grade, classroom::Audience::student),
             setup.late}));
}

}  // namespace

ShardSet::ShardSet(const std::vector<fs::path>& folders) {
    if (folders.empty()) throw InputError({}, "no shards were given", "Name each shard's folder.");
    std::vector<Diagnostic> mistakes;
    for (const fs::path& folder : folders) {
        if (fs::exists(folder / classroom::shard_file)) {
            shards_.push_back({folder, store::read_shard(folder / classroom::shard_file)});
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
    FirstRecords firsts;
    for (ShardFolder& folder : shards_) {
        if (folder.stored.count != latest.stored.count) continue;
        const std::string difference = grading_difference(folder.stored, latest.stored);
        if (!difference.empty()) {
            mistakes.push_back(to_grade_again(
                folder, latest,
                fmt::format("was graded with {} than {}", difference, shard_label(latest))));
        } else if (!is_intact(folder.path, folder.stored)) {
            mistakes.push_back(to_grade_again(folder, folder,
                                              folder.stored.contents_hash
                                                  ? "has files that were changed or lost"
                                                  : "is unfinished"));
        } else {
            folder.summary = store::read_summary(folder.path / classroom::summary_file).summary;
            if (const auto mistake = check_records(folder, firsts)) mistakes.push_back(*mistake);
        }
    }
    if (!mistakes.empty()) throw InputError(std::move(mistakes));

    PresentInputs present;
    for (const ShardFolder& folder : shards_) {
        const std::vector<std::string> changed = present.changed_among(folder.stored.inputs);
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

std::optional<store::GradingSetup> ShardSet::setup() const {
    const auto file_of = [](const ShardFolder& folder) {
        return folder.path / classroom::setup_file;
    };
    if (!std::ranges::all_of(shards_,
                             [&](const ShardFolder& one) { return fs::exists(file_of(one)); }))
        return std::nullopt;
    return store::read_setup(shards_.front().path);
}

std::vector<StudentGrade> ShardSet::student_grades() const {
    std::vector<StudentGrade> all;
    for (const ShardFolder& folder : shards_)
        std::ranges::copy(folder.summary.student_grades, std::back_inserter(all));
    std::ranges::sort(all, {}, &StudentGrade::student);
    return all;
}

void ShardSet::require_roster(const std::vector<lms::RosterEntry>& roster,
                              const fs::path& gradebook) const {
    const store::StoredShard& stored = shards_.front().stored;
    if (hash_of_roster(roster) == stored.roster_hash &&
        (!stored.roster_terms_hash || hash_of_roster_terms(roster) == stored.roster_terms_hash))
        return;
    throw InputError({gradebook}, "the shards were not graded with this gradebook's students",
                     "Run each shard's `grader grade` again with --gradebook " +
                         shell_quote(gradebook.native()) + ". Unchanged work is not repeated.");
}

ClassSummary ShardSet::merge_into(const classroom::OutputFolder& out) const {
    const store::StoredShard& latest = shards_.front().stored;
    ClassSummary merged{title(), {}, latest.attention};
    for (const ShardFolder& folder : shards_) {
        for (const StudentGrade& student_grade : folder.summary.student_grades)
            copy_student(folder, merged.student_grades.emplace_back(student_grade), out);
        if (store::read_shard(folder.path / classroom::shard_file).started_ms !=
            folder.stored.started_ms) {
            throw InputError({folder.path}, "this shard was graded again during the merge",
                             "Wait for it to finish, then merge again.");
        }
    }
    if (const std::optional<store::GradingSetup> terms = setup()) {
        for (StudentGrade& student_grade : merged.student_grades)
            count_earlier_time(merged.title, *terms, student_grade, out);
    }
    std::ranges::sort(merged.student_grades, {}, &StudentGrade::student);
    for (std::string& line : totals::class_attention(merged.student_grades, latest.has_late_policy))
        merged.attention.push_back(std::move(line));
    return merged;
}

}  // namespace grader::cluster
