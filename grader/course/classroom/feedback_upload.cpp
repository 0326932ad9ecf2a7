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
        if (agree(outcome)) shared.work.push_back(std::move(own.work[i]));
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
    shared.withholds_total = shared.work.size() < own.work.size() || !agree(terms) ||
                             (first.days_late > 0 && !agree(times));
    if (shared.withholds_total) {
        for (render::ShownWork& work : shared.work) work.grade.kept.reset();
        return shared;
    }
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
/// says which participant a student is, and any other number would reach a classmate.
std::optional<lms::Roster> participants_of(const StoredClass& graded) {
    const fs::path file = graded.root / gradebook_file;
    if (!fs::exists(file)) return std::nullopt;
    lms::Roster roster = lms::read_roster(file, graded.setup.terms.encoding);
    const auto is_alone = [](const lms::Person& person) {
        return !person.participant.empty() && person.group.empty();
    };
    if (roster.people().empty() || !std::ranges::all_of(roster.people(), is_alone))
        return std::nullopt;
    return roster;
}

class FeedbackCollector {
public:
    FeedbackCollector(const StoredClass& graded, const lms::Lms& system)
        : graded_(graded), system_(system), upload_(system.feedback_upload().value()) {}

    /// For a class that came in the system's own download.
    void address_uploads() {
        for (const StudentGrade& student : grades()) {
            const std::vector<ReturnAddress> own =
                ledger::latest_record<StudentWork>(graded_.entries_of(student.student),
                                                   ledger::Kind::work)
                    .addresses;
            // If a person uploaded it, the system knows no team, and each member has a place. A
            // group's number may also be a person's, so nothing else is guessed.
            const bool is_by_teammate = std::ranges::any_of(own, [&](const ReturnAddress& address) {
                const StudentGrade* uploader =
                    earlier_grade(grades(), {.student = address.submitter, .parts = student.parts});
                return uploader != nullptr && !student.team.empty() &&
                       uploader->team == student.team &&
                       address.path != own_path({address.submitter, student.team});
            });
            if (is_by_teammate && student.status != Status::missing &&
                add_recipient(own_path({student.student, student.name}), student))
                continue;
            for (const ReturnAddress& address : own) add_recipient(address.path, student);
            if (upload_.own_path == nullptr && is_by_teammate &&
                std::ranges::count(own, student.student, &ReturnAddress::submitter) == 0)
                through_teammate_.push_back(&student);
        }
    }

    /// For any other class.
    void address_participants(const lms::Roster& roster) {
        for (const StudentGrade& student : grades()) {
            const lms::Person* person = roster.with_id(student.student);
            if (person != nullptr && student.status != Status::missing)
                add_recipient(own_path({person->participant, student.name}), student);
        }
    }

    FeedbackZip collect() && {
        std::set<const StudentGrade*> reached;
        for (const auto& [audience, to] : recipients_) {
            throw_if_interrupted();
            if (std::ranges::any_of(to.students, has_no_score_yet)) continue;
            std::optional<std::string> file = file_for(to);
            if (file) {
                zip_.files[to.path] = {store::Blob(std::move(*file))};
                reached.insert(to.students.begin(), to.students.end());
            } else {
                formless_.insert(to.students.begin(), to.students.end());
            }
        }
        zip_.students = reached.size();
        tell_who_is_left(reached);
        return std::move(zip_);
    }

private:
    const std::vector<StudentGrade>& grades() const { return graded_.summary.student_grades; }

    std::string own_path(const lms::KeyAndName& owner) const {
        return upload_.own_path != nullptr ? upload_.own_path(owner) : "";
    }

    /// False if the path is empty.
    bool add_recipient(const std::string& path, const StudentGrade& student) {
        if (path.empty()) return false;
        Recipients& to = recipients_[upload_.delivery_of(path).audience];
        if (to.path.empty()) to.path = path;
        if (std::ranges::count(to.students, &student) == 0) to.students.push_back(&student);
        return true;
    }

    std::optional<std::string> file_for(const Recipients& to) {
        const StudentGrade& first = *to.students[0];
        render::Feedback feedback{
            graded_.summary.title, first,
            render::redacted(shown_work(graded_.entries_of(first.student), first)),
            graded_.setup.terms.late};
        if (to.students.size() > 1) feedback = shared_feedback(std::move(feedback), to.students);
        for (const StudentGrade* student : to.students) {
            const Marks& sent = feedback.grade.marks;
            if ((student->marks.comment != sent.comment ||
                 student->marks.annotations != sent.annotations) &&
                std::ranges::count(with_unsent_comments_, student) == 0)
                with_unsent_comments_.push_back(student);
        }
        return feedback_file(feedback, upload_.delivery_of(to.path).form, to.path);
    }

    void remark(const std::string& about, const Students& students) {
        std::vector<std::string> names;
        for (const StudentGrade* student : students) names.push_back(key_and_name(*student));
        if (!names.empty())
            zip_.remarks.push_back(fmt::format("{}: {}.", about, join(names, "; ")));
    }

    void tell_who_is_left(const std::set<const StudentGrade*>& reached) {
        std::set<const StudentGrade*> addressed;
        for (const auto& [audience, to] : recipients_)
            addressed.insert(to.students.begin(), to.students.end());
        std::map<Status, Students> left;
        Students waiting;
        Students formless;
        Students changed;
        for (const StudentGrade& student : grades()) {
            if (reached.contains(&student)) {
                if (!student.marks.attention.empty()) changed.push_back(&student);
            } else if (formless_.contains(&student)) {
                formless.push_back(&student);
            } else {
                const bool waits = addressed.contains(&student) && !has_no_score_yet(&student);
                (waits ? waiting : left[student.status]).push_back(&student);
            }
        }
        std::erase_if(through_teammate_, [&](const auto* one) { return !reached.contains(one); });
        remark("Left out, since they are still pending", left[Status::pending]);
        remark("Left out, since they could not be graded", left[Status::not_graded]);
        remark("Left out, since a teammate has no score yet", waiting);
        remark("Left out, since they handed in nothing", left[Status::missing]);
        remark(
            fmt::format("Left out, since {} has no upload of theirs to attach feedback to. Their "
                        "pages are in feedback/",
                        system_.title()),
            left[Status::graded]);
        remark(fmt::format("Left out, since {} would name the feedback after their upload, and it "
                           "would not open under that name. Their pages are in feedback/",
                           system_.title()),
               formless);
        remark(fmt::format("These get their team's file only if it is a group assignment in {}",
                           system_.title()),
               through_teammate_);
        remark(
            "The team's file lacks comments that only some members have. Their pages in feedback/ "
            "have them",
            with_unsent_comments_);
        remark("Included, though their marks need attention, as the class page says", changed);
    }

    const StoredClass& graded_;
    const lms::Lms& system_;
    lms::FeedbackUpload upload_;
    std::map<std::string, Recipients> recipients_;  // By their Delivery's audience.
    std::set<const StudentGrade*> formless_;
    Students through_teammate_;
    Students with_unsent_comments_;
    FeedbackZip zip_;
};

}  // namespace

FeedbackZip collect_feedback(const StoredClass& graded, const lms::Lms& system) {
    FeedbackCollector collector(graded, system);
    if (graded.setup.layout == system.layout()) {
        collector.address_uploads();
        return std::move(collector).collect();
    }
    const bool has_own_places = system.feedback_upload().value().own_path != nullptr;
    if (const auto roster = has_own_places ? participants_of(graded) : std::nullopt) {
        collector.address_participants(*roster);
        return std::move(collector).collect();
    }
    if (graded.setup.layout.empty()) {
        throw InputError({graded.root}, "these results do not say which uploads they are of",
                         "Run the same `grader grade` again into this folder.");
    }
    const lms::Lms& origin = lms::lms_called(graded.setup.layout);
    throw InputError(
        {graded.root}, fmt::format("these results are not of a {} download", system.title()),
        origin.feedback_upload() ? fmt::format("Use --for {}.", origin.layout())
        : has_own_places
            ? "Grade again with the assignment's grading worksheet as --gradebook, which "
              "says who each participant is. It must be of an assignment without teams."
            : "Give each student their page from the folder feedback/.");
}

}  // namespace grader::classroom
