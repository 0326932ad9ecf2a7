#include "course/classroom/feedback_upload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "course/classroom/output_folder.hpp"
#include "course/intake/write_tar.hpp"
#include "render/html/pages.hpp"
#include "render/text/feedback_text.hpp"
#include "render/text/pdf.hpp"

namespace grader::classroom {
namespace {

using Students = std::vector<const StudentGrade*>;

bool has_no_score_yet(const StudentGrade* student) {
    return student->status == Status::pending || student->status == Status::not_graded;
}

/// The students who all get one file, and its path in the zip.
struct Recipients {
    std::string path;
    Students students;
};

/// All members may read it, so it is made of only what is the same for each of them. `own` is the
/// first member's.
render::Feedback shared_feedback(render::Feedback own, const Students& members) {
    const StudentGrade& first = *members[0];
    const auto all = [&](const auto& fits) {
        return std::ranges::all_of(members, [&](const StudentGrade* one) { return fits(*one); });
    };
    const auto agree = [&](const auto& value_of) {
        return all([&](const StudentGrade& one) { return value_of(one) == value_of(first); });
    };
    const bool is_team = !first.team.empty() && agree(std::mem_fn(&StudentGrade::team));
    const std::string name = is_team ? first.team : "your group";
    render::Feedback shared{
        own.title,
        {.student = name, .name = name, .status = first.status, .max_score = first.max_score},
        {},
        own.late};
    StudentGrade& grade = shared.grade;
    for (std::size_t i = 0; i < own.work.size(); ++i) {
        const auto outcome = [&](const StudentGrade& one) {
            return std::tie(one.parts.at(i).source_hash, one.parts.at(i).score);
        };
        if (!agree(outcome)) continue;
        ExerciseGrade& part = shared.work.emplace_back(std::move(own.work[i])).grade;
        const auto counted = [&](const StudentGrade& one) {
            const ExerciseGrade& theirs = one.parts.at(i);
            return theirs.kept ? theirs.kept->of(theirs.weight) : theirs.earned;
        };
        if (agree(counted)) continue;
        shared.withholds_total = true;
        part.kept.reset();
        part.earned.reset();
    }
    for (std::size_t i = 0; i < first.marks.manual.size(); ++i) {
        const auto mark = [&](const StudentGrade& one) { return one.marks.manual.at(i); };
        grade.marks.manual.push_back(agree(mark) ? mark(first) : ManualMark{mark(first).part});
    }
    if (agree([](const StudentGrade& one) { return one.marks.comment; }))
        grade.marks.comment = first.marks.comment;
    for (const Annotation& annotation : first.marks.annotations) {
        if (all([&](const StudentGrade& one) {
                return std::ranges::count(one.marks.annotations, annotation) > 0;
            }))
            grade.marks.annotations.push_back(annotation);
    }

    const auto terms = [](auto& one) {
        return std::tie(one.score, one.days_late, one.penalty, one.override, one.kept_score,
                        one.marks.adjust, one.marks.manual);
    };
    const auto times = [](auto& one) { return std::tie(one.submitted, one.due); };
    shared.withholds_total |= shared.work.size() < own.work.size() || !agree(terms) ||
                              (first.days_late > 0 && !agree(times));
    if (shared.withholds_total) return shared;
    terms(grade) = terms(first);
    if (first.days_late > 0) times(grade) = times(first);
    return shared;
}

/// Null if the feedback cannot take that form.
std::optional<std::string> feedback_file(const render::Feedback& feedback, lms::FeedbackForm form,
                                         const std::string& name) {
    const std::string page_name = "feedback.html";
    switch (form) {
        case lms::FeedbackForm::text:
            return render::render_feedback_text(feedback);
        case lms::FeedbackForm::page:
            return render::render_feedback(feedback);
        case lms::FeedbackForm::zip: {
            const ScratchFolder scratch;
            store::write_zip({{page_name, {store::Blob(render::render_feedback(feedback))}}},
                             scratch.path() / "own.zip");
            return read_file(scratch.path() / "own.zip");
        }
        case lms::FeedbackForm::tar:
            return intake::tar_of(name, page_name, render::render_feedback(feedback));
        case lms::FeedbackForm::pdf:
            return render::text_as_pdf(render::render_feedback_text(feedback));
        case lms::FeedbackForm::none:
            break;
    }
    return std::nullopt;
}

/// The people of the gradebook, if it is the worksheet of an assignment without teams. Nothing else
/// says which participant a student is, and any other number would reach a classmate. Throws
/// InputError if there is no such worksheet.
lms::Roster participants_of(const StoredClass& graded, const lms::Lms& system) {
    const fs::path file = graded.root / gradebook_file;
    const bool has_own_places = system.feedback_upload->own_path != nullptr;
    if (has_own_places && fs::exists(file)) {
        lms::Roster roster = lms::read_roster(file, graded.setup.terms.encoding);
        const auto is_alone = [](const lms::Person& person) {
            return !person.participant.empty() && person.group.empty();
        };
        if (!roster.people().empty() && std::ranges::all_of(roster.people(), is_alone))
            return roster;
    }
    const std::string& layout = graded.setup.layout;
    if (layout.empty()) {
        throw InputError({graded.root}, "these results do not say which uploads they are of",
                         "Run the same `grader grade` again into this folder.");
    }
    throw InputError(
        {graded.root}, fmt::format("these results are not of a {} download", system.title),
        lms::lms_called(layout).feedback_upload ? fmt::format("Use --for {}.", layout)
        : has_own_places
            ? "Grade again with the assignment's grading worksheet as --gradebook, which "
              "says who each participant is. It must be of an assignment without teams."
            : "Give each student their page from the folder feedback/.");
}

class FeedbackCollector {
public:
    FeedbackCollector(const StoredClass& graded, const lms::Lms& system)
        : graded_(graded), system_(system), upload_(system.feedback_upload.value()) {}

    FeedbackZip collect() && {
        const bool is_its_download = graded_.setup.layout == system_.layout;
        const lms::Roster roster =
            is_its_download ? lms::Roster() : participants_of(graded_, system_);
        for (const StudentGrade& student : grades()) {
            if (is_its_download) address_uploads(student);
            const lms::Person* person = roster.with_id(student.student);
            if (person != nullptr && student.status != Status::missing)
                add_recipient(own_path({person->participant, student.name}), student);
        }
        for (const auto& [audience, to] : recipients_) add_file(to);
        zip_.students = reached_.size();
        std::map<std::string, std::vector<std::string>> names;  // By what is said of them.
        for (const StudentGrade& student : grades()) {
            if (!reached_.contains(&student)) {
                remarks_[&student] = {"Left out, since " + why_left_out(student)};
            } else if (!student.marks.attention.empty()) {
                remarks_[&student].insert(
                    "Included, though their marks need attention, as the class page says");
            }
            for (const std::string& remark : remarks_[&student])
                names[remark].push_back(key_and_name(student));
        }
        for (const auto& [remark, those] : names)
            zip_.remarks.push_back(fmt::format("{}: {}.", remark, join(those, "; ")));
        return std::move(zip_);
    }

private:
    const std::vector<StudentGrade>& grades() const { return graded_.summary.student_grades; }

    std::string own_path(const lms::KeyAndName& owner) const {
        return upload_.own_path != nullptr ? upload_.own_path(owner) : "";
    }

    void address_uploads(const StudentGrade& student) {
        const ledger::Entries entries = graded_.entries_of(student.student);
        const std::vector<ReturnAddress> own =
            ledger::latest_record<StudentWork>(entries, ledger::Kind::work).addresses;
        // If a person uploaded it, the system knows no team, and each member has a place. A
        // group's number may also be a person's, so nothing else is guessed.
        const auto is_teammates = [&](const ReturnAddress& address) {
            const StudentGrade* uploader =
                earlier_grade(grades(), {.student = address.submitter, .parts = student.parts});
            return uploader != nullptr && !student.team.empty() && uploader->team == student.team &&
                   address.path != own_path({address.submitter, student.team});
        };
        // An uploader who has left took their address along.
        const auto latest = ledger::latest_record<totals::Attempt>(
            entries, ledger::Kind::attempt, join(exercise_ids(graded_.setup.terms), "/"));
        const bool is_by_teammate =
            own.empty() ? !latest.is_own : std::ranges::any_of(own, is_teammates);
        if (is_by_teammate && student.status != Status::missing &&
            add_recipient(own_path({student.student, student.name}), student))
            return;
        for (const ReturnAddress& address : own) add_recipient(address.path, student);
        if (upload_.own_path == nullptr && is_by_teammate &&
            std::ranges::count(own, student.student, &ReturnAddress::submitter) == 0)
            remarks_[&student].insert(
                "These get their team's file only if it is a group assignment in " + system_.title);
    }

    /// False if the path is empty.
    bool add_recipient(const std::string& path, const StudentGrade& student) {
        if (path.empty()) return false;
        Recipients& to = recipients_[upload_.delivery_of(path).audience];
        if (to.path.empty()) to.path = path;
        if (std::ranges::count(to.students, &student) == 0) to.students.push_back(&student);
        return true;
    }

    void add_file(const Recipients& to) {
        throw_if_interrupted();
        if (std::ranges::any_of(to.students, has_no_score_yet)) {
            waiting_.insert(to.students.begin(), to.students.end());
            return;
        }
        const StudentGrade& first = *to.students[0];
        render::Feedback feedback{
            graded_.summary.title, first,
            render::redacted(shown_work(graded_.entries_of(first.student), first)),
            graded_.setup.terms.late};
        if (to.students.size() > 1) feedback = shared_feedback(std::move(feedback), to.students);
        std::optional<std::string> file =
            feedback_file(feedback, upload_.delivery_of(to.path).form, to.path);
        (file ? reached_ : formless_).insert(to.students.begin(), to.students.end());
        if (file) zip_.files[to.path] = {store::Blob(std::move(*file))};
        for (const StudentGrade* student : to.students) {
            const Marks& sent = feedback.grade.marks;
            if (student->marks.comment != sent.comment ||
                student->marks.annotations != sent.annotations)
                remarks_[student].insert(
                    "The team's file lacks comments that only some members have. Their pages in "
                    "feedback/ have them");
        }
    }

    std::string why_left_out(const StudentGrade& student) const {
        if (student.status == Status::pending) return "they are still pending";
        if (student.status == Status::not_graded) return "they could not be graded";
        if (formless_.contains(&student))
            return system_.title +
                   " would name the feedback after their upload, and it would not open under that "
                   "name. Their pages are in feedback/";
        if (waiting_.contains(&student)) return "a teammate has no score yet";
        if (student.status == Status::missing) return "they handed in nothing";
        return system_.title +
               " has no upload of theirs to attach feedback to. Their pages are in feedback/";
    }

    const StoredClass& graded_;
    const lms::Lms& system_;
    const lms::FeedbackUpload& upload_;
    std::map<std::string, Recipients> recipients_;  // By their Delivery's audience.
    std::set<const StudentGrade*> reached_;
    std::set<const StudentGrade*> formless_;
    std::set<const StudentGrade*> waiting_;
    std::map<const StudentGrade*, std::set<std::string>> remarks_;
    FeedbackZip zip_;
};

}  // namespace

FeedbackZip collect_feedback(const StoredClass& graded, const lms::Lms& system) {
    return FeedbackCollector(graded, system).collect();
}

}  // namespace grader::classroom
