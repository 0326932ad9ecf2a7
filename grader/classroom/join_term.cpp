#include "classroom/join_term.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "classroom/stored_class.hpp"
#include "lms/roster.hpp"

namespace grader::classroom {
namespace {

StoredClass read_with_marks(const fs::path& folder) {
    StoredClass found = read_class(folder);
    if (!found.setup) return found;
    set_legacy_encoding(found.setup->encoding);
    std::vector<StudentGrade>& student_grades = found.stored.summary.student_grades;
    const marks::ClassMarks marks(marks_settings(*found.setup, folder),
                                  marks::members_of(student_grades));
    require_marks_file(found, marks.settings());
    for (StudentGrade& student_grade : student_grades) marks.give(student_grade, &student_grade);
    return found;
}

// "Doe, Jane" is Jane Doe, but Li Wei is not Wei Li.
std::vector<std::string> name_key(const std::string& name) {
    const std::size_t comma = name.find(',');
    return lms::words_of_name(
        comma == std::string::npos ? name : name.substr(comma + 1) + " " + name.substr(0, comma));
}

std::set<std::string> excused_in(const StoredClass& graded) {
    return graded.setup && graded.setup->gradebook ? open_export(graded).excused()
                                                   : std::set<std::string>();
}

bool is_other_person(const grades::TermRow& row, const StudentGrade& student_grade) {
    return row.name != row.student && student_grade.name != student_grade.student &&
           name_key(row.name) != name_key(student_grade.name) &&
           !lms::may_be_one_name(row.name, student_grade.name);
}

class TermJoiner {
public:
    explicit TermJoiner(grades::Term& term) : term_(term) {}

    void add(const StoredClass& graded) {
        const std::vector<StudentGrade>& student_grades = graded.summary().student_grades;
        add_assignment(graded);
        std::map<std::string, std::size_t> by_key;
        std::multimap<std::vector<std::string>, std::size_t> by_name;
        for (std::size_t i = 0; i < term_.rows.size(); ++i) {
            if (!found_by_name_.contains(i)) by_key.emplace(term_.rows[i].student, i);
            by_name.emplace(name_key(term_.rows[i].name), i);
        }
        const bool has_own_keys = numbers_students_anew(graded, by_key);
        std::map<std::vector<std::string>, int> uses;
        for (const StudentGrade& one : student_grades) ++uses[name_key(one.name)];

        const std::set<std::string> excused = excused_in(graded);
        const std::size_t rows_before = term_.rows.size();
        for (const StudentGrade& student_grade : student_grades) {
            const std::vector<std::string> name = name_key(student_grade.name);
            const bool is_unique = uses[name] == 1 && by_name.count(name) <= 1;
            const auto keyed = has_own_keys ? by_key.end() : by_key.find(student_grade.student);
            const auto named = is_unique ? by_name.find(name) : by_name.end();
            std::size_t row = term_.rows.size();
            if (keyed != by_key.end()) {
                row = keyed->second;
                if (is_other_person(term_.rows[row], student_grade))
                    doubt(student_grade,
                          fmt::format("the same key was earlier {}'s, and they share a row",
                                      term_.rows[row].name));
            } else if (named != by_name.end() &&
                       (has_own_keys || found_by_name_.contains(named->second)) &&
                       term_.rows[named->second].cells.back().student.empty()) {
                row = named->second;
            } else {
                if (has_own_keys && by_name.contains(name))
                    doubt(student_grade,
                          "several students have this name, so they get a row of their own");
                if (has_own_keys) found_by_name_.insert(row);
                term_.rows.push_back({student_grade.student, student_grade.name,
                                      std::vector<grades::TermCell>(term_.assignments.size())});
            }
            if (term_.rows[row].name == term_.rows[row].student)
                term_.rows[row].name = student_grade.name;
            term_.rows[row].cells.back() = {
                student_grade.student, student_grade.status, student_grade.score,
                student_grade.days_late > 0 || student_grade.is_marked_late,
                !student_grade.score && excused.contains(student_grade.student)};
        }
        const std::size_t added = term_.rows.size() - rows_before;
        if (rows_before > 0 && 2 * added > student_grades.size()) {
            term_.attention.push_back(fmt::format(
                "{}: {} of its {} match nobody in the earlier assignments, so they may have two "
                "rows and seem to "
                "have missed work. It may be anonymous, or name students in another way.",
                term_.assignments.back().title, added, counted(student_grades.size(), "student")));
        }
    }

private:
    void add_assignment(const StoredClass& graded) {
        const ClassSummary& summary = graded.summary();
        grades::TermAssignment added{summary.title, graded.root};
        for (const StudentGrade& one : summary.student_grades)
            added.max_score = std::max(added.max_score, one.max_score);
        for (const grades::TermAssignment& earlier : term_.assignments) {
            if (fs::equivalent(earlier.folder, graded.root))
                throw InputError({graded.root}, "this folder is given twice", "Name it once.");
            if (earlier.title == summary.title)
                added.title = fmt::format("{} ({})", summary.title, graded.root.native());
        }
        term_.assignments.push_back(std::move(added));
        for (grades::TermRow& row : term_.rows) row.cells.emplace_back();
    }

    // Moodle's participant numbers hold for one assignment only. Release 1 did not record the LMS.
    bool numbers_students_anew(const StoredClass& graded,
                               const std::map<std::string, std::size_t>& by_key) const {
        if (graded.setup && graded.setup->layout == "moodle") return true;
        std::size_t shared = 0;
        std::size_t contradicted = 0;
        for (const StudentGrade& student_grade : graded.summary().student_grades) {
            const auto row = by_key.find(student_grade.student);
            if (row == by_key.end()) continue;
            ++shared;
            if (is_other_person(term_.rows[row->second], student_grade)) ++contradicted;
        }
        const auto is_named = [](const StudentGrade& one) { return one.name != one.student; };
        return 2 * contradicted > shared ||
               (shared == 0 && !by_key.empty() &&
                std::ranges::all_of(graded.summary().student_grades, is_named));
    }

    void doubt(const StudentGrade& student_grade, const std::string& why) {
        term_.attention.push_back(fmt::format("{}: {}: {}.", term_.assignments.back().title,
                                              key_and_name(student_grade), why));
    }

    grades::Term& term_;
    std::set<std::size_t> found_by_name_;  // Rows whose key means nothing in another assignment.
};

}  // namespace

grades::Term join_term(const std::vector<fs::path>& folders, Points threshold) {
    grades::Term term{.threshold = threshold};
    TermJoiner joiner(term);
    for (const fs::path& folder : folders) joiner.add(read_with_marks(folder));
    std::ranges::stable_sort(term.rows, {}, &grades::TermRow::student);
    grades::assess_term(term);
    return term;
}

}  // namespace grader::classroom
