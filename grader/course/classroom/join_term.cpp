#include "course/classroom/join_term.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "course/classroom/follow_marks.hpp"
#include "course/classroom/output_folder.hpp"
#include "course/lms/roster.hpp"

namespace grader::classroom {
namespace {

StoredClass read_with_marks(const fs::path& folder,
                            const std::function<void(const std::string&)>& report) {
    StoredClass found = read_up_to_date(folder);
    if (!found.news.empty())
        report(fmt::format("In {}:\n{}", printable_line(folder.native()), found.news));
    return found;
}

// "Doe, Jane" is Jane Doe, but Li Wei is not Wei Li.
std::vector<std::string> name_key(const std::string& name) {
    const std::size_t comma = name.find(',');
    return lms::words_of_name(
        comma == std::string::npos ? name : name.substr(comma + 1) + " " + name.substr(0, comma));
}

std::set<std::string> excused_in(const StoredClass& graded) {
    return graded.setup.gradebook ? open_export(graded).excused() : std::set<std::string>();
}

/// By key, for those whose row in the gradebook has one.
std::map<std::string, std::string> emails_in(const StoredClass& graded) {
    std::map<std::string, std::string> emails;
    if (!graded.setup.gradebook) return emails;
    const lms::Roster roster =
        lms::roster_in(lms::parse_sheet(stored_export(graded), "", graded.setup.terms.encoding));
    for (const StudentGrade& student_grade : graded.summary.student_grades) {
        const lms::Person* person = roster.with_id(student_grade.student);
        if (person == nullptr) continue;
        for (const std::string& id : person->ids) {
            if (contains(id, "@") && roster.with_id(id) == person)
                emails[student_grade.student] = to_lower(id);
        }
    }
    return emails;
}

bool is_other_person(const totals::TermRow& row, const StudentGrade& student_grade) {
    return row.name != row.student && student_grade.name != student_grade.student &&
           name_key(row.name) != name_key(student_grade.name) &&
           !lms::may_be_one_name(row.name, student_grade.name);
}

using StudentLabel = std::function<std::string(const StudentGrade&)>;
using RowLabel = std::function<std::string(std::size_t)>;

class TermJoiner {
public:
    explicit TermJoiner(totals::Term& term) : term_(term) {}

    void add(const StoredClass& graded) {
        const std::vector<StudentGrade>& student_grades = graded.summary.student_grades;
        add_assignment(graded);
        std::map<std::string, std::string> emails = emails_in(graded);
        const std::size_t rows_before = term_.rows.size();
        const bool has_own_keys = numbers_students_anew(graded);
        const auto name = [](const auto& one) { return join(name_key(one.name), " "); };

        for (const StudentGrade& one : student_grades) {
            if (!has_own_keys) unite_rows_of(one, emails[one.student]);
        }
        std::map<const StudentGrade*, std::size_t> row_of;
        const auto pair_by = [&](const StudentLabel& of_student, const RowLabel& of_row) {
            pair_alike(student_grades, of_student, of_row, row_of);
        };
        pair_by([&](const StudentGrade& one) { return emails[one.student]; },
                [&](std::size_t row) { return known_[row].email; });
        if (!has_own_keys) {
            pair_by(&StudentGrade::student, [&](std::size_t row) { return known_[row].key; });
            pair_by([](const StudentGrade& one) { return lms::loose_id(one.student); },
                    [&](std::size_t row) { return lms::loose_id(known_[row].key); });
        }
        pair_by(name, [&](std::size_t row) {
            return has_own_keys || known_[row].key.empty() ? name(term_.rows[row]) : "";
        });

        const std::set<std::string> excused = excused_in(graded);
        for (const StudentGrade& student_grade : student_grades) {
            const auto [place, is_new] = row_of.emplace(&student_grade, term_.rows.size());
            if (is_new) {
                term_.rows.push_back({student_grade.student, student_grade.name,
                                      std::vector<totals::TermCell>(term_.assignments.size())});
                known_.emplace_back();
            }
            totals::TermRow& row = term_.rows[place->second];
            Identity& known = known_[place->second];
            if (!has_own_keys && known.key.empty()) known.key = student_grade.student;
            if (known.email.empty()) known.email = emails[student_grade.student];
            if (is_other_person(row, student_grade))
                doubt(student_grade,
                      fmt::format("the same key was earlier {}'s, and they share a row", row.name));
            if (row.name == row.student && student_grade.name != student_grade.student)
                row.name = student_grade.name;
            const bool is_excused = excused.contains(student_grade.student);
            row.cells.back() = {
                student_grade.student, student_grade.status,
                is_excused ? std::nullopt : student_grade.score,
                !is_excused && (student_grade.days_late > 0 || student_grade.is_marked_late),
                is_excused};
        }
        doubt_namesakes(rows_before);
        const std::size_t added = term_.rows.size() - rows_before;
        if (rows_before > 0 && 2 * added > student_grades.size()) {
            term_.attention.push_back(fmt::format(
                "{}: {} of its {} match nobody in the earlier assignments, so they may have two "
                "rows and seem to have missed work. It may be anonymous, or name students in "
                "another way.",
                term_.assignments.back().title, added, counted(student_grades.size(), "student")));
        }
    }

    /// A row that may be a classmate's too has not missed what that classmate's row has.
    void finish() {
        for (const std::size_t row : doubted_) {
            for (totals::TermCell& cell : term_.rows[row].cells)
                cell.is_unknown = cell.student.empty();
        }
        std::erase_if(term_.rows, [](const totals::TermRow& row) { return row.student.empty(); });
    }

private:
    /// What finds a row's student in another assignment. Either may be empty.
    struct Identity {
        std::string key;  // Not one that holds for a single assignment.
        std::string email;

        bool operator==(const Identity&) const = default;
    };

    /// One row may know a student only by key, and another only by email. The second is left blank.
    void unite_rows_of(const StudentGrade& one, const std::string& email) {
        const auto row_with = [&](const Identity& wanted) {
            return std::ranges::count(known_, wanted) == 1
                       ? static_cast<std::size_t>(std::ranges::find(known_, wanted) -
                                                  known_.begin())
                       : known_.size();
        };
        if (email.empty()) return;
        const std::size_t to = row_with({one.student, ""});
        const std::size_t from = row_with({"", email});
        if (std::max(to, from) == known_.size() || is_other_person(term_.rows[to], one)) return;
        std::vector<totals::TermCell> cells = term_.rows[to].cells;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const totals::TermCell& other = term_.rows[from].cells[i];
            if (other.student.empty()) continue;
            if (!cells[i].student.empty()) return;  // Two people, since one assignment has both.
            cells[i] = other;
        }
        term_.rows[from] = {.cells = std::vector<totals::TermCell>(cells.size())};
        term_.rows[to].cells = std::move(cells);
        known_[from] = {};
    }

    /// Of the students and the rows that are still single, pairs those who alone have one label.
    /// An empty label matches nothing.
    void pair_alike(const std::vector<StudentGrade>& student_grades, const StudentLabel& of_student,
                    const RowLabel& of_row,
                    std::map<const StudentGrade*, std::size_t>& row_of) const {
        std::set<std::size_t> taken;
        for (const auto& pair : row_of) taken.insert(pair.second);
        std::map<std::string, std::pair<std::vector<const StudentGrade*>, std::vector<std::size_t>>>
            alike;
        for (const StudentGrade& one : student_grades) {
            if (!row_of.contains(&one)) alike[of_student(one)].first.push_back(&one);
        }
        for (std::size_t row = 0; row < term_.rows.size(); ++row) {
            if (!taken.contains(row)) alike[of_row(row)].second.push_back(row);
        }
        for (const auto& [label, both] : alike) {
            if (!label.empty() && both.first.size() == 1 && both.second.size() == 1)
                row_of[both.first[0]] = both.second[0];
        }
    }

    /// Finds the new rows whose student could be that of an earlier row which is now empty.
    void doubt_namesakes(std::size_t rows_before) {
        std::multimap<std::string, std::size_t> empty_by_key;
        std::multimap<std::string, std::size_t> empty_by_name;
        for (std::size_t row = 0; row < term_.rows.size(); ++row) {
            const std::string key = lms::loose_id(known_[row].key);
            const std::string name = join(name_key(term_.rows[row].name), " ");
            if (row < rows_before) {
                if (!term_.rows[row].cells.back().student.empty()) continue;
                if (!key.empty()) empty_by_key.emplace(key, row);
                empty_by_name.emplace(name, row);
                continue;
            }
            std::set<std::size_t> alike;
            for (auto [it, end] = empty_by_key.equal_range(key); it != end; ++it)
                alike.insert(it->second);
            for (auto [it, end] = empty_by_name.equal_range(name); it != end; ++it) {
                if (key.empty() || known_[it->second].key.empty()) alike.insert(it->second);
            }
            if (alike.empty()) continue;
            doubted_.insert(row);
            doubted_.merge(alike);
            doubt({term_.rows[row].student, term_.rows[row].name},
                  "several students have this name, so they get a row of their own");
        }
    }

    void add_assignment(const StoredClass& graded) {
        const ClassSummary& summary = graded.summary;
        totals::TermAssignment added{summary.title, graded.root};
        for (const StudentGrade& one : summary.student_grades)
            added.max_score = std::max(added.max_score, one.max_score);
        for (const totals::TermAssignment& earlier : term_.assignments) {
            if (fs::equivalent(earlier.folder, graded.root))
                throw InputError({graded.root}, "this folder is given twice", "Name it once.");
            if (earlier.title == summary.title)
                added.title = fmt::format("{} ({})", summary.title, graded.root.native());
        }
        term_.assignments.push_back(std::move(added));
        for (totals::TermRow& row : term_.rows) row.cells.emplace_back();
    }

    // Moodle's participant numbers hold for one assignment only. Other keys may be so too.
    bool numbers_students_anew(const StoredClass& graded) const {
        if (graded.setup.layout == "moodle") return true;
        std::map<std::string, std::size_t> by_key;
        for (std::size_t row = 0; row < known_.size(); ++row) {
            if (!known_[row].key.empty()) by_key.emplace(lms::loose_id(known_[row].key), row);
        }
        std::size_t shared = 0;
        std::size_t contradicted = 0;
        for (const StudentGrade& student_grade : graded.summary.student_grades) {
            const auto row = by_key.find(lms::loose_id(student_grade.student));
            if (row == by_key.end()) continue;
            ++shared;
            if (is_other_person(term_.rows[row->second], student_grade)) ++contradicted;
        }
        const auto is_named = [](const StudentGrade& one) { return one.name != one.student; };
        return 2 * contradicted > shared ||
               (shared == 0 && !by_key.empty() &&
                std::ranges::all_of(graded.summary.student_grades, is_named));
    }

    void doubt(const StudentGrade& student_grade, const std::string& why) {
        term_.attention.push_back(fmt::format("{}: {}: {}.", term_.assignments.back().title,
                                              key_and_name(student_grade), why));
    }

    totals::Term& term_;
    std::vector<Identity> known_;  // One for each row.
    std::set<std::size_t> doubted_;
};

}  // namespace

totals::Term join_term(const std::vector<fs::path>& folders, Points threshold,
                       const std::function<void(const std::string&)>& report) {
    totals::Term term{.threshold = threshold};
    TermJoiner joiner(term);
    for (const fs::path& folder : folders) joiner.add(read_with_marks(folder, report));
    joiner.finish();
    std::ranges::stable_sort(term.rows, {}, &totals::TermRow::student);
    totals::assess_term(term);
    return term;
}

}  // namespace grader::classroom
