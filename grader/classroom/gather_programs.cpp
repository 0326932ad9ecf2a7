#include "classroom/gather_programs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "classroom/output_folder.hpp"
#include "intake/asked_files.hpp"
#include "store/result_json.hpp"
#include "toolchain/source/framework_files.hpp"

namespace grader::classroom {
namespace {

constexpr Bytes largest_compared = kib(256);

// Moodle's numbers hold for one assignment only, so there a person is known by name.
std::string author_of(const Student& student, const lms::Download& download) {
    std::vector<std::string> words = lms::words_of_name(student.name);
    std::ranges::sort(words);
    const bool goes_by_name =
        download.layout() == "moodle" && !student.name.starts_with("Participant");
    return goes_by_name ? join(words, " ") : student.key;
}

std::vector<SourceFile> comparable_files(Submission& submission, const AssignedExercise& exercise,
                                         std::vector<std::string>& remarks) {
    for (const FileProblem& problem : submission.unusable_files) remarks.push_back(problem.message);
    if (const auto& problem = submission.problem;
        problem && problem->reason != Reason::not_submitted && submission.files.empty() &&
        std::ranges::count(remarks, problem->message) == 0)
        remarks.push_back(problem->message);
    std::vector<SourceFile> files;
    Bytes size;
    for (SourceFile& file : submission.files) {
        if (intake::is_provided_by(exercise, file.name) || toolchain::is_framework_file(file.name))
            continue;
        if (size + Bytes{file.text.size()} > largest_compared) {
            remarks.push_back(fmt::format("{} is skipped, since it takes the program past {}.",
                                          file.name, to_string(largest_compared)));
            continue;
        }
        size = size + Bytes{file.text.size()};
        files.push_back(std::move(file));
    }
    return files;
}

// Only a result of these very files says anything about them.
std::vector<similarity::Quirk> stored_wrong_answers(const fs::path& file,
                                                    const Submission& submission) {
    if (!fs::exists(file)) return {};
    const Result result = store::read_result(file);
    if (!result.record || result.record->source_hash != hash_of_sources(submission.files))
        return {};
    return similarity::wrong_answers_in(result);
}

// A name such as `1` may be two people's, and then a pair would be missed without a word.
void remark_on_returning_authors(GatheredPrograms& gathered,
                                 const std::vector<std::vector<similarity::Program>>& by_owner,
                                 const std::string& past) {
    std::set<std::string> present;
    for (const auto& programs : gathered.by_exercise) {
        for (const similarity::Program& program : programs) {
            if (program.past.empty())
                present.insert(program.authors.begin(), program.authors.end());
        }
    }
    std::vector<std::string> returning;
    for (const auto& programs : by_owner) {
        if (std::ranges::any_of(programs.at(0).authors, [&](const std::string& author) {
                return present.contains(author);
            }))
            returning.push_back(programs[0].key);
    }
    if (returning.empty()) return;
    gathered.remarks.push_back(
        fmt::format("{}: taken for earlier work by a student of this class, and not compared with "
                    "that student's: {}.",
                    past, listed(returning)));
}

}  // namespace

void gather_programs(GatheredPrograms& gathered, const ProgramSource& source,
                     const Assignment& assignment, std::size_t jobs) {
    std::vector<const Student*> owners;
    std::map<std::string, std::vector<std::string>> members;
    for (const Student& student : source.students) {
        if (!student.index) continue;
        if (!student.team.empty())
            members[student.team].push_back(author_of(student, source.download));
        if (student.team.empty() || members[student.team].size() == 1) owners.push_back(&student);
    }
    const std::size_t count = assignment.exercises.size();
    std::vector<std::vector<similarity::Program>> programs(owners.size());
    std::vector<std::vector<std::string>> remarks(owners.size());
    parallel_for(owners.size(), jobs, [&](std::size_t i) {
        throw_if_interrupted();
        const Student& student = *owners[i];
        intake::MatchedFiles matched = matched_files_of(student, source.download, assignment);
        for (std::size_t part = 0; part < count; ++part) {
            const AssignedExercise& exercise = assignment.exercises[part];
            similarity::Program& program = programs[i].emplace_back(similarity::Program{
                student.key, student.team.empty() ? student.name : student.team, source.past,
                student.team.empty() ? std::vector{author_of(student, source.download)}
                                     : members.at(student.team)});
            if (source.results)
                program.wrong_answers =
                    stored_wrong_answers(*source.results / result_path(student.key, exercise.id),
                                         matched.submissions[part]);
            program.files = comparable_files(matched.submissions[part], exercise, remarks[i]);
        }
    });
    gathered.by_exercise.resize(count);
    const std::string origin = source.past.empty() ? "" : source.past + "/";
    for (const std::string& line : source.download.attention())
        gathered.remarks.push_back(source.past.empty() ? line : source.past + ": " + line);
    if (!source.past.empty()) remark_on_returning_authors(gathered, programs, source.past);
    for (std::size_t i = 0; i < owners.size(); ++i) {
        for (const std::string& remark : std::set(remarks[i].begin(), remarks[i].end()))
            gathered.remarks.push_back(fmt::format("{}{}: {}", origin, owners[i]->key, remark));
        for (std::size_t part = 0; part < count; ++part) {
            if (!programs[i][part].files.empty())
                gathered.by_exercise[part].push_back(std::move(programs[i][part]));
        }
    }
}

}  // namespace grader::classroom
