#include "model/student_grade.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "model/scoring.hpp"

namespace grader {

ExerciseGrade exercise_grade_of(const Result& result, std::optional<Points> weight) {
    ExerciseGrade part{.exercise = result.exercise,
                       .status = result.status,
                       .reason = result.reason,
                       .message = result.message,
                       .verdict = result.verdict,
                       .score = result.score,
                       .max_score = result.max_score,
                       .weight = weight.value_or(result.max_score)};
    if (result.score)
        part.earned = share_of(part.weight, result.score->hundredths, result.max_score.hundredths);
    for (const GroupResult& group : result.groups) {
        const auto failed = std::ranges::find_if(group.cases, is_failure, &CaseResult::verdict);
        part.groups.push_back(
            {group.name, verdict_of(group), failed == group.cases.end() ? "" : failed->name});
    }
    if (!result.findings.empty() && !result.findings[0].also_seen)
        part.finding = result.findings[0].message;
    if (const std::optional<Record>& record = result.record) {
        const Limits& limits = record->limits;
        part.source_hash = record->source_hash;
        part.grader_version = record->grader_version;
        part.suite_hash = record->suite_hash;
        part.setup_hash =
            hash_of_parts({record->compiler, hash_of_parts(record->flags),
                           fmt::format("{} {} {} {}", limits.time.count(), limits.memory.count,
                                       limits.output.count, limits.stack.count)});
    }
    return part;
}

bool is_all_graded(const ClassSummary& summary) {
    return std::ranges::count(summary.student_grades, Status::not_graded, &StudentGrade::status) ==
           0;
}

const ExerciseGrade* part_like(const ExerciseGrade& part, const StudentGrade& other) {
    const auto found = std::ranges::find(other.parts, part.exercise, &ExerciseGrade::exercise);
    return found == other.parts.end() ? nullptr : &*found;
}

Fraction fraction_of(const ExerciseGrade& part) {
    if (part.kept) return *part.kept;
    if (part.score && part.max_score > Points{}) return {*part.score, part.max_score};
    return {{}, whole_percent};
}

std::optional<Instant> time_handed_in(const StudentGrade& grade) {
    const std::optional<WrittenTime> time = parse_time(grade.submitted);
    if (!time || !time->utc_offset) return std::nullopt;
    return instant_at(time->wall, *time->utc_offset);
}

std::string hash_of_work(const StudentGrade& grade) {
    std::vector<std::string> hashes;
    for (const ExerciseGrade& part : grade.parts) {
        if (!part.source_hash.empty()) hashes.push_back(part.source_hash);
    }
    std::ranges::sort(hashes);  // The assignment may list its exercises in another order.
    return hashes.empty() ? "" : hash_of_parts(hashes);
}

std::string key_and_name(const StudentGrade& grade) {
    return grade.name.empty() || grade.name == grade.student
               ? grade.student
               : fmt::format("{} ({})", grade.student, grade.name);
}

std::string file_name_for(std::string_view student) {
    std::string name;
    for (const char c : student) {
        const auto byte = static_cast<unsigned char>(c);
        const bool unsafe =
            byte < 0x20 || contains("%/\\:*?\"<>|\x7f", {&c, 1}) || (c == '.' && name.empty());
        name += unsafe ? fmt::format("%{:02X}", byte) : std::string(1, c);
    }
    // A name may have 255 bytes, its ending included.
    if (name.size() <= 240) return name;
    return fmt::format("{}%~{}", prefix_within(name, 40).substr(0, 160),
                       hash_of(student).substr(0, 16));
}

}  // namespace grader
