#include "classroom/feedback_upload.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "classroom/output_folder.hpp"
#include "report/html/pages.hpp"
#include "report/text/feedback_text.hpp"
#include "store/work_json.hpp"

namespace grader::classroom {
namespace {

using Students = std::vector<const StudentGrade*>;

bool has_no_score_yet(const StudentGrade* student) {
    return student->status == Status::pending || student->status == Status::not_graded;
}

// All members may read it, so it has only what is the same for each of them.
void keep_what_is_shared(report::Feedback& feedback, const Students& members) {
    StudentGrade& shared = feedback.grade;
    Marks& marks = shared.marks;
    for (const StudentGrade* member : members) {
        const auto terms = [](const StudentGrade& one) {
            return std::tie(one.score, one.submitted, one.days_late, one.override, one.kept_score,
                            one.marks.adjust, one.marks.manual);
        };
        feedback.withholds_total |= terms(*member) != terms(*members[0]) ||
                                    (member->days_late > 0 && member->due != shared.due);
        for (std::size_t i = 0; i < marks.manual.size(); ++i) {
            if (marks.manual[i] != member->marks.manual.at(i)) marks.manual[i].score.reset();
        }
        if (marks.comment != member->marks.comment) marks.comment.clear();
        std::erase_if(marks.annotations, [&](const Annotation& annotation) {
            return std::ranges::count(member->marks.annotations, annotation) == 0;
        });
    }
    shared.name = shared.student = std::exchange(shared.team, "");
    if (!feedback.withholds_total) return;
    shared.score.reset();
    for (report::ShownWork& work : feedback.work) work.grade.kept.reset();
}

class FeedbackCollector {
public:
    FeedbackCollector(const StoredClass& graded, const lms::Lms& system)
        : graded_(graded), system_(system), upload_(system.feedback_upload().value()) {}

    FeedbackZip collect() && {
        find_recipients();
        std::set<const StudentGrade*> reached;
        for (const auto& [path, students] : recipients_) {
            throw_if_interrupted();
            if (std::ranges::any_of(students, has_no_score_yet)) continue;
            zip_.files[path] = {store::Blob(file_for(path, students))};
            reached.insert(students.begin(), students.end());
        }
        zip_.students = reached.size();
        tell_who_is_left(reached);
        return std::move(zip_);
    }

private:
    const std::vector<StudentGrade>& grades() const { return graded_.summary().student_grades; }

    void find_recipients() {
        std::map<std::string, std::vector<ReturnAddress>> addresses;
        for (const StudentGrade& student : grades()) {
            addresses[student.student] =
                graded_.setup
                    ? store::read_work(graded_.root / work_path(student.student)).addresses
                    : std::vector<ReturnAddress>();
        }
        for (const StudentGrade& student : grades()) {
            const std::vector<ReturnAddress>& own = addresses.at(student.student);
            // If a person uploaded it, the system knows no team, and each member has a place. A
            // group's number may also be a person's, so nothing else is guessed.
            const bool is_by_teammate = std::ranges::any_of(own, [&](const ReturnAddress& address) {
                const StudentGrade* uploader =
                    earlier_grade(grades(), {.student = address.submitter, .parts = student.parts});
                return uploader != nullptr && !student.team.empty() &&
                       uploader->team == student.team;
            });
            const bool has_other_download =
                !graded_.setup || graded_.setup->layout != system_.layout();
            const std::string path = upload_.own_path != nullptr &&
                                             student.status != Status::missing &&
                                             (is_by_teammate || has_other_download)
                                         ? upload_.own_path({student.student, student.name})
                                         : "";
            if (!path.empty()) {
                recipients_[path].push_back(&student);
                continue;
            }
            for (const ReturnAddress& address : own) recipients_[address.path].push_back(&student);
            if (upload_.own_path == nullptr && is_by_teammate &&
                std::ranges::count(own, student.student, &ReturnAddress::submitter) == 0)
                through_teammate_.push_back(&student);
        }
    }

    std::string file_for(const std::string& path, const Students& students) {
        const StudentGrade& first = *students[0];
        if (!graded_.setup) return read_file(graded_.root / feedback_path(first.student));
        report::Feedback feedback{graded_.summary().title, first,
                                  read_shown_work(graded_.root, first, Audience::student),
                                  graded_.setup->late};
        if (students.size() > 1) keep_what_is_shared(feedback, students);
        for (const StudentGrade* student : students) {
            const Marks& sent = feedback.grade.marks;
            if ((student->marks.comment != sent.comment ||
                 student->marks.annotations != sent.annotations) &&
                std::ranges::count(with_unsent_comments_, student) == 0)
                with_unsent_comments_.push_back(student);
        }
        if (!upload_.is_renamed) return report::render_feedback(feedback);
        if (!to_lower(path).ends_with(".zip")) return report::render_feedback_text(feedback);
        const ScratchFolder scratch;
        store::write_zip({{"feedback.html", {store::Blob(report::render_feedback(feedback))}}},
                         scratch.path() / "own.zip");
        return read_file(scratch.path() / "own.zip");
    }

    void remark(const std::string& about, const Students& students) {
        std::vector<std::string> names;
        for (const StudentGrade* student : students) names.push_back(key_and_name(*student));
        if (!names.empty())
            zip_.remarks.push_back(fmt::format("{}: {}.", about, join(names, "; ")));
    }

    void tell_who_is_left(const std::set<const StudentGrade*>& reached) {
        std::map<Status, Students> left;
        Students waiting;
        Students changed;
        for (const auto& [path, students] : recipients_) {
            for (const StudentGrade* student : students) {
                if (!reached.contains(student) && !has_no_score_yet(student) &&
                    std::ranges::count(waiting, student) == 0)
                    waiting.push_back(student);
            }
        }
        for (const StudentGrade& student : grades()) {
            if (reached.contains(&student) && !student.marks.attention.empty())
                changed.push_back(&student);
            if (!reached.contains(&student) && std::ranges::count(waiting, &student) == 0)
                left[student.status].push_back(&student);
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
        remark(fmt::format("These get their team's file only if it is a group assignment in {}",
                           system_.title()),
               through_teammate_);
        remark(
            "The team's file lacks comments that only some members have. Their pages in feedback/ "
            "have them",
            with_unsent_comments_);
        if (!reached.empty() && (!graded_.setup || graded_.setup->layout != system_.layout())) {
            zip_.remarks.push_back(
                fmt::format("Check before you upload: each student's key, such as {}, was taken "
                            "for their participant number in "
                            "this {} assignment. If it is any other number, the feedback goes to "
                            "the wrong student.",
                            recipients_.begin()->second[0]->student, system_.title()));
        }
        remark("Included, though their marks need attention, as the class page says", changed);
    }

    const StoredClass& graded_;
    const lms::Lms& system_;
    lms::FeedbackUpload upload_;
    std::map<std::string, Students> recipients_;  // By path in the zip.
    Students through_teammate_;
    Students with_unsent_comments_;
    FeedbackZip zip_;
};

}  // namespace

FeedbackZip collect_feedback(const StoredClass& graded, const lms::Lms& system) {
    const bool goes_by_key = system.feedback_upload().value().own_path != nullptr;
    if (!graded.setup && !goes_by_key) refuse_release_1(graded.root, "the numbers of the uploads");
    if (graded.setup && graded.setup->layout != system.layout()) {
        const lms::Lms& origin = lms::lms_called(graded.setup->layout);
        if (!goes_by_key || &origin != &lms::plain()) {
            throw InputError({graded.root},
                             fmt::format("these results are not of a {} download", system.title()),
                             origin.feedback_upload()
                                 ? fmt::format("Use --for {}.", origin.layout())
                                 : "Give each student their page from the folder feedback/.");
        }
    }
    return FeedbackCollector(graded, system).collect();
}

}  // namespace grader::classroom
