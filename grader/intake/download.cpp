#include "intake/download.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "intake/class_root.hpp"
#include "intake/commit_date.hpp"
#include "intake/lms.hpp"
#include "intake/matching.hpp"

namespace grader::intake {
namespace {

// All that the download holds of one student.
struct Bundle {
    std::vector<Upload> uploads;  // Named by the LMS.
    std::vector<Item> items;      // Named after the student.
};

HandIn hand_in_of(const std::string& student, const Bundle& bundle) {
    if (!bundle.uploads.empty()) {
        return std::ranges::max_element(bundle.uploads, {},
                                        [](const Upload& upload) {
                                            return std::tie(upload.from.timing.recorded,
                                                            upload.serial);
                                        })
            ->from;
    }
    const auto repository = std::ranges::find_if(bundle.items, is_repository);
    if (repository == bundle.items.end()) return {student, student};
    return {student, student, {.committed = commit_date(*repository)}};
}

// A report beside kim/ or kim.cpp is no rival to it, but a second place for code is.
Work work_of(const Bundle& bundle) {
    std::vector<std::string> places;
    for (const Item& item : bundle.items) {
        if (may_hold_code(item)) places.push_back(item.name);
    }
    if (!bundle.uploads.empty()) places.emplace_back("the upload");
    if (places.size() > 1) {
        return {.obstacle =
                    Obstacle{Reason::ambiguous, "The submission is ambiguous: " + listed(places) +
                                                    " belong to one student. Keep one."}};
    }
    return collect_work(bundle.items);
}

Delivery signed_by(const HandIn& hand_in, Delivery delivery) {
    for (Submission& submission : delivery.submissions) {
        submission.student = hand_in.student;
        submission.name = hand_in.name;
    }
    return delivery;
}

}  // namespace

struct Download::Contents {
    std::optional<Lms> lms;
    std::string description;
    std::vector<std::string> attention;
    std::vector<HandIn> hand_ins;
    std::vector<Bundle> bundles;  // One for each hand-in.

    std::map<std::string, Bundle> sort_by_student(std::vector<Item> items) {
        std::map<std::string, Bundle> by_student;
        std::optional<LmsListing> listing = read_as_lms(items);
        // In a plain class, one name may look like Canvas's by chance.
        if (listing &&
            (listing->lms != Lms::canvas ||
             std::ssize(listing->uploads) > std::ranges::count_if(listing->rest, may_hold_code))) {
            lms = listing->lms;
            for (Upload& upload : listing->uploads) {
                Bundle& bundle = by_student[upload.from.student];
                bundle.uploads.push_back(std::move(upload));
            }
            items = std::move(listing->rest);
        }
        description = lms ? "a " + name_of_lms(*lms) + " download"
                      : std::ranges::any_of(items, is_repository) ? "cloned repositories"
                                                                  : "plain files and folders";
        std::stable_partition(items.begin(), items.end(), may_hold_code);
        std::vector<std::string> strays;
        for (Item& item : items) {
            const std::string student = student_of(item);
            if (may_hold_code(item) ||
                (!lms && (!is_nobodys(item) || by_student.contains(student)))) {
                by_student[student].items.push_back(std::move(item));
            } else {
                strays.push_back(item.name);
            }
        }
        if (!strays.empty()) {
            attention.push_back(
                fmt::format("Taken for no student's, and not graded: {}. A student's file belongs "
                            "in a folder with their name.",
                            listed(strays)));
        }
        return by_student;
    }
};

Download::Download(const fs::path& path, const std::vector<fs::path>& skipped,
                   const std::vector<AssignedExercise>& exercises)
    : contents_(std::make_unique<Contents>()) {
    ClassRoot root = find_class_root(path, skipped, exercises);
    contents_->attention = std::move(root.attention);
    for (auto& [student, bundle] : contents_->sort_by_student(std::move(root.items))) {
        contents_->hand_ins.push_back(hand_in_of(student, bundle));
        contents_->bundles.push_back(std::move(bundle));
    }
    if (contents_->hand_ins.empty()) {
        contents_->attention.emplace_back(
            "Each student needs a C++ source file, a sub-folder or an archive.");
        throw InputError({path}, "it holds no submissions", join(contents_->attention, " "));
    }
}

Download::~Download() = default;

const std::string& Download::description() const {
    return contents_->description;
}

const std::vector<HandIn>& Download::hand_ins() const {
    return contents_->hand_ins;
}

const std::vector<std::string>& Download::attention() const {
    return contents_->attention;
}

Delivery Download::read(std::size_t index, const std::vector<AssignedExercise>& exercises) const {
    const Bundle& bundle = contents_->bundles.at(index);
    const std::optional<Lms>& lms = contents_->lms;
    Delivery history;
    const Work work = lms && bundle.items.empty()
                          ? collect_work(latest_attempt(*lms, bundle.uploads, exercises, history))
                          : work_of(bundle);
    if (lms && bundle.uploads.empty()) {
        history.attention.push_back(
            fmt::format("{} is not named as {} names files, so it stands for a student of its own. "
                        "Name it after the student's ID, or remove it.",
                        printable_line(bundle.items[0].name), name_of_lms(*lms)));
    }
    Delivery delivery = match_exercises(work, exercises);
    delivery.notes.insert(delivery.notes.begin(), history.notes.begin(), history.notes.end());
    delivery.attention.insert(delivery.attention.begin(), history.attention.begin(),
                              history.attention.end());
    return signed_by(contents_->hand_ins[index], std::move(delivery));
}

Delivery read_own_work(const fs::path& path, const std::vector<AssignedExercise>& exercises) {
    std::error_code error;
    const Item item = item_at(fs::canonical(path, error));
    if (error) throw InputError({path}, "there is no such file or folder", "Check its name.");
    const std::string student = student_of(item);
    return signed_by({student, student}, match_exercises(collect_work({item}), exercises));
}

}  // namespace grader::intake
