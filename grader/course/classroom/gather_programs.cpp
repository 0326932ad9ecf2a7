#include "course/classroom/gather_programs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "course/classroom/output_folder.hpp"
#include "render/messages/catalogue.hpp"
#include "store/result_json.hpp"
#include "tools/similarity/reading.hpp"

namespace grader::classroom {
namespace {

constexpr Bytes largest_compared = kib(256);

/// A student, or a team.
struct Owner {
    const Student* student = nullptr;
    std::string name;
    std::vector<std::string> authors;
    std::vector<std::vector<similarity::Program>> programs;  // By exercise.
    std::vector<std::string> remarks;
};

// Repositories are called after the assignment, the term and then the login, as in hw3-f26-jdoe.
// These are what follows each dash of a key, the longest first, unless it only counts something.
std::vector<std::string> endings_of(const std::string& key) {
    constexpr std::size_t shortest_number = 5;
    std::vector<std::string> endings;
    for (std::size_t at = key.find('-'); at != std::string::npos; at = key.find('-', at + 1)) {
        const std::string ending = key.substr(at + 1);
        if (ending.size() >= shortest_number || !std::ranges::all_of(ending, is_digit))
            endings.push_back(ending);
    }
    return endings;
}

// The longest start, up to a dash, that most keys have.
std::string usual_start_of(const std::vector<Student>& students) {
    std::map<std::string, std::size_t> counts;
    std::string usual;
    for (const Student& student : students) {
        for (const std::string& ending : endings_of(student.key)) {
            const std::string start = student.key.substr(0, student.key.size() - ending.size());
            if (2 * ++counts[start] > students.size() && start.size() > usual.size()) usual = start;
        }
    }
    return usual;
}

// A past student has their key, and a present one every form that it may have taken. Moodle's
// numbers hold for one assignment only, so there a person is known by name.
std::vector<std::string> identities_of(const Student& student, const ProgramSource& source,
                                       const std::string& usual_start) {
    const std::string by_name = "name: " + join(lms::sorted_words_of_name(student.name), " ");
    const bool goes_by_name =
        source.download.layout() == "moodle" && !student.name.starts_with("Participant");
    if (!source.past.empty()) {
        if (goes_by_name) return {by_name};
        std::vector<std::string> known = endings_of(student.key);
        known.push_back(student.key);
        std::ranges::transform(known, known.begin(), lms::loose_id);
        return known;
    }
    std::vector<std::string> known = {
        by_name, lms::loose_id(student.key),
        lms::loose_id(source.download.hand_ins().at(*student.index).name)};
    if (student.key.starts_with(usual_start))
        known.push_back(lms::loose_id(student.key.substr(usual_start.size())));
    if (const lms::Person* person = source.roster.with_id(student.key))
        std::ranges::transform(person->ids, std::back_inserter(known), lms::loose_id);
    return known;
}

std::vector<Owner> owners_among(const std::vector<Student>& students, const ProgramSource& source) {
    std::vector<Owner> owners;
    std::map<std::string, std::size_t> place_of_team;
    const std::string usual_start = usual_start_of(students);
    const auto& upload = lms::lms_called(source.download.layout()).feedback_upload;
    for (const Student& student : students) {
        if (!student.index) continue;
        // A group that is graded individually has a copy of one upload for each member.
        const auto& addresses = source.download.hand_ins().at(*student.index).addresses;
        const std::string team = !student.team.empty() ? "team " + student.team
                                 : upload && !addresses.empty()
                                     ? "upload " + upload->delivery_of(addresses[0].path).audience
                                     : "student " + student.key;
        const auto [known, is_new] = place_of_team.emplace(team, owners.size());
        const std::size_t place = known->second;
        if (is_new)
            owners.push_back({&student, student.team.empty() ? student.name : student.team});
        if (!is_new && student.team.empty()) owners[place].name += " & " + student.name;
        std::ranges::copy(identities_of(student, source, usual_start),
                          std::back_inserter(owners[place].authors));
    }
    return owners;
}

std::vector<SourceFile> comparable_files(Submission submission, const AssignedExercise& exercise,
                                         std::vector<std::string>& remarks) {
    for (const FileProblem& problem : submission.unusable_files)
        remarks.push_back(english(problem.message));
    if (const auto& problem = submission.problem;
        problem && problem->reason != Reason::not_submitted && submission.files.empty())
        remarks.push_back(english(problem->message));
    std::vector<SourceFile> files;
    Bytes size;
    for (SourceFile& file : submission.files) {
        if (intake::is_provided_by(exercise, file.name)) continue;
        if (const Language* language = language_of(file.name);
            language != nullptr && language != &similarity::compared_language()) {
            remarks.push_back(fmt::format("{} is skipped, since {} is not compared.", file.name,
                                          language->title));
            continue;
        }
        if (syntax_of(file.name)->is_framework_file(file.name)) continue;
        if (size + Bytes{file.text.size()} > largest_compared) {
            remarks.push_back(fmt::format("{} is skipped, since it takes the program past {}.",
                                          file.name, to_string(largest_compared)));
            continue;
        }
        size = size + Bytes{file.text.size()};
        // Code that was pasted from a web page is indented with no-break spaces.
        file.text = replace_all(file.text, "\u00a0", " ");
        files.push_back(std::move(file));
    }
    return files;
}

// Only a result of these very files says anything about them.
std::vector<similarity::Quirk> stored_wrong_answers(const fs::path& file,
                                                    const Submission& submission) {
    if (!fs::exists(file)) return {};
    const Result result = store::read_result(file);
    if (!result.record || result.record->source_hash != hash_of_code(submission, result.files))
        return {};
    return similarity::wrong_answers_in(result);
}

// The student's own sources that `submit` does not name, and that no exercise compares already.
std::vector<SourceFile> helpers_of(const intake::MatchedFiles& matched, std::size_t part) {
    std::vector<SourceFile> spares = matched.submissions[part].spare_files;
    std::erase_if(spares, [&](const SourceFile& file) {
        return std::ranges::any_of(matched.submissions, [&](const Submission& some) {
            return std::ranges::count(some.files, file.name, &SourceFile::name) > 0;
        });
    });
    return similarity::compared_language().reading()->helpers(spares,
                                                              matched.submissions[part].files);
}

void read_programs(Owner& owner, const ProgramSource& source, const Assignment& assignment,
                   const std::vector<const Exercise*>& exercises) {
    const Student& student = *owner.student;
    intake::MatchedFiles matched = matched_files_of(student, source.download, assignment);
    for (std::size_t part = 0; part < exercises.size(); ++part) {
        const AssignedExercise& assigned = assignment.exercises[part];
        similarity::Program program{student.key, owner.name, source.past, owner.authors};
        if (source.results)
            program.wrong_answers = stored_wrong_answers(
                *source.results / result_path(student.key, assigned.id), matched.submissions[part]);
        std::vector<similarity::Program>& programs = owner.programs.emplace_back();
        for (similarity::SeparateProgram& one :
             similarity::compared_language().reading()->programs_in(
                 comparable_files(matched.submissions[part], assigned, owner.remarks),
                 *exercises[part], source.past.empty())) {
            programs.push_back(program);
            programs.back().files = std::move(one.files);
            programs.back().label = std::move(one.label);
        }
        // Apart from the rest, so that a helper of one's own does not thin out a copied main file.
        program.files =
            comparable_files({.files = helpers_of(matched, part)}, assigned, owner.remarks);
        if (program.files.empty()) continue;
        program.label = program.files[0].name;
        programs.push_back(std::move(program));
    }
    if (!owner.remarks.empty() ||
        !std::ranges::all_of(owner.programs, [](const auto& programs) { return programs.empty(); }))
        return;
    const std::optional<FileProblem>& problem = matched.submissions.at(0).problem;
    owner.remarks.push_back(problem ? english(problem->message)
                                    : "There is no " + similarity::compared_language().title +
                                          " source of their own to compare.");
}

// A name such as `1` may be two people's, and then a pair would be missed without a word.
void remark_on_returning_authors(GatheredPrograms& gathered, const std::vector<Owner>& owners,
                                 const std::string& past) {
    std::set<std::string> present;
    for (const auto& programs : gathered.by_exercise) {
        for (const similarity::Program& program : programs) {
            if (program.past.empty())
                present.insert(program.authors.begin(), program.authors.end());
        }
    }
    std::vector<std::string> returning;
    for (const Owner& owner : owners) {
        if (std::ranges::any_of(
                owner.authors, [&](const std::string& author) { return present.contains(author); }))
            returning.push_back(owner.student->key);
    }
    if (returning.empty()) return;
    gathered.remarks.push_back(
        fmt::format("{}: taken for earlier work by a student of this class, and not compared with "
                    "that student's: {}.",
                    past, listed(returning)));
}

}  // namespace

void gather_programs(GatheredPrograms& gathered, const ProgramSource& source,
                     const Assignment& assignment, const std::vector<const Exercise*>& exercises,
                     std::size_t jobs) {
    std::vector<Student> students = enrol(source.download, {}, assignment);
    for (Student& student : students) {
        const lms::Person* person = source.roster.with_id(student.key);
        if (person != nullptr && !person->name.empty()) student.name = person->name;
    }
    std::vector<Owner> owners = owners_among(students, source);
    parallel_for(owners.size(), jobs, [&](std::size_t i) {
        throw_if_interrupted();
        read_programs(owners[i], source, assignment, exercises);
    });
    gathered.by_exercise.resize(exercises.size());
    for (const std::string& line : source.download.attention())
        gathered.remarks.push_back(source.past.empty() ? line : source.past + ": " + line);
    if (!source.past.empty()) remark_on_returning_authors(gathered, owners, source.past);
    const std::string origin = source.past.empty() ? "" : source.past + "/";
    for (Owner& owner : owners) {
        for (const std::string& remark : std::set(owner.remarks.begin(), owner.remarks.end()))
            gathered.remarks.push_back(fmt::format("{}{}: {}", origin, owner.student->key, remark));
        for (std::size_t part = 0; part < exercises.size(); ++part)
            std::ranges::move(owner.programs[part], std::back_inserter(gathered.by_exercise[part]));
    }
}

}  // namespace grader::classroom
