#include "lms/download.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "intake/matching.hpp"
#include "lms/class_root.hpp"
#include "lms/owners.hpp"

namespace grader::lms {
namespace {

/// The items of a download, read as one system's.
struct LayoutReading {
    const Lms* lms = nullptr;
    Listing listing;
    std::vector<intake::Item> rest;  // Not named in its manner.
    std::size_t fitting = 0;
};

LayoutReading read_layout(const Lms& lms, const std::vector<intake::Item>& items,
                          const DownloadSettings& settings) {
    LayoutReading reading{&lms};
    std::vector<intake::Item> own;
    for (const intake::Item& item : items)
        (lms.fits(item, items) ? own : reading.rest).push_back(item);
    reading.fitting = own.size();
    if (!own.empty()) reading.listing = lms.read(own, settings);
    return reading;
}

std::size_t senders_on_roster(const LayoutReading& reading, const Roster& roster) {
    return static_cast<std::size_t>(
        std::ranges::count_if(reading.listing.senders,
                              [&](const Sender& sender) { return roster.mentions(sender.key); }));
}

LayoutReading recognise_layout(const fs::path& path, const std::vector<intake::Item>& items,
                               const DownloadSettings& settings) {
    LayoutReading reading = read_layout(likeliest_lms(items), items, settings);
    const std::string& doubt = reading.listing.doubt;
    const bool may_be_chance = reading.lms->may_fit_by_chance();
    if (may_be_chance &&
        std::cmp_less_equal(reading.fitting, std::ranges::count_if(reading.rest, may_hold_code)))
        return read_layout(plain(), items, settings);
    if ((may_be_chance || !doubt.empty()) && !settings.roster.people().empty() &&
        senders_on_roster(reading, settings.roster) == 0) {
        LayoutReading by_hand = read_layout(plain(), items, settings);
        if (2 * senders_on_roster(by_hand, settings.roster) > by_hand.listing.senders.size())
            return by_hand;
    }
    if (doubt.empty()) return reading;
    throw InputError({path}, "these names can be read two ways: " + doubt,
                     fmt::format("Give --layout {} if {} named them, or --layout plain if each "
                                 "file is one student's.",
                                 reading.lms->layout(), reading.lms->title()));
}

LayoutReading read_named_layout(const fs::path& path, const std::vector<intake::Item>& items,
                                const DownloadSettings& settings) {
    const Lms& lms = lms_called(settings.layout);
    LayoutReading reading = read_layout(lms, items, settings);
    if (reading.fitting > 0 || items.empty() || &lms == &plain()) return reading;
    throw InputError({path},
                     fmt::format("nothing here is named as in a {} download, such as {}",
                                 lms.title(), printable_line(items[0].name)),
                     "Give another --layout, or leave it out.");
}

intake::StudentFiles ambiguous_work(const std::vector<std::string>& places) {
    return {.problem =
                FileProblem{Reason::ambiguous, "The submission is ambiguous: " + listed(places) +
                                                   " belong to one student or team. Keep one."}};
}

intake::StudentFiles work_of_attempt(const Lms& lms, const Attempt& attempt,
                                     const std::vector<AssignedExercise>& exercises,
                                     Remarks& remarks) {
    if (!attempt.is_named_by_hand)
        return intake::collect_files(lms.files_of(attempt, exercises, remarks));
    // A report beside kim/ or kim.cpp is no rival to it, but a second place for code is.
    const std::vector<intake::Item> items = plain().files_of(attempt, exercises, remarks);
    std::vector<std::string> places;
    for (const intake::Item& item : items) {
        if (may_hold_code(item)) places.push_back(item.name);
    }
    return places.size() > 1 ? ambiguous_work(places) : intake::collect_files(items);
}

// Some systems give each member of a team a copy of its files.
intake::StudentFiles work_of_rivals(const Lms& lms, const std::vector<Attempt>& rivals,
                                    const std::vector<AssignedExercise>& exercises,
                                    Remarks& remarks) {
    intake::StudentFiles first = work_of_attempt(lms, rivals[0], exercises, remarks);
    std::vector<std::string> places{rivals[0].place};
    bool are_copies = true;
    for (std::size_t i = 1; i < rivals.size(); ++i) {
        Remarks repeated;
        const intake::StudentFiles other = work_of_attempt(lms, rivals[i], exercises, repeated);
        are_copies =
            are_copies && !other.problem &&
            std::ranges::equal(first.files, other.files, {}, &SourceFile::text, &SourceFile::text);
        places.push_back(rivals[i].place);
    }
    if (are_copies) return first;
    return ambiguous_work(places);
}

std::string time_of_attempt(const Attempt& attempt) {
    const Timing& timing = attempt.timing;
    return replace_all(
        timing.recorded ? format_time(*timing.recorded) : format_time(timing.stamped.value(), {}),
        "T", " ");
}

void remark_on_other_attempts(const std::vector<Attempt>& attempts, std::size_t chosen,
                              Remarks& remarks) {
    if (attempts.size() == 1) return;
    const auto weight = [](const Attempt& attempt) {
        const std::vector<intake::Item> items = top_items_of(attempt);
        return std::pair(std::ranges::any_of(items, may_hold_code), items.size());
    };
    for (std::size_t i = 0; i < attempts.size(); ++i) {
        if (i == chosen) continue;
        const bool is_loss = i < chosen && weight(attempts[i]) > weight(attempts[chosen]);
        (is_loss ? remarks.attention : remarks.notes)
            .push_back(fmt::format(
                "The attempt of {} counts, not that of {}{}.", time_of_attempt(attempts[chosen]),
                time_of_attempt(attempts[i]),
                i > chosen ? ", which is too late to earn anything"
                : is_loss
                    ? ", which has more files or more code. To grade that one, remove the later"
                    : ""));
    }
}

bool is_left_out(const Submission& submission) {
    return submission.problem && submission.problem->reason == Reason::not_submitted;
}

// A student may upload each exercise on its own, and the members of a team one each.
void remark_on_exercises_left_behind(const Lms& lms, std::span<const Attempt> earlier,
                                     const std::vector<AssignedExercise>& exercises,
                                     intake::MatchedFiles& matched) {
    // An attempt with no code at all has its own remark.
    if (std::ranges::all_of(matched.submissions, is_left_out) ||
        std::ranges::none_of(matched.submissions, is_left_out))
        return;
    for (const Attempt& attempt : earlier) {
        Remarks unused;
        const intake::MatchedFiles then =
            intake::match_exercises(work_of_attempt(lms, attempt, exercises, unused), exercises);
        for (std::size_t i = 0; i < exercises.size(); ++i) {
            if (!is_left_out(matched.submissions[i]) || then.submissions[i].problem) continue;
            matched.attention.push_back(fmt::format(
                "{}: the earlier attempt of {} has a program for it, but only one attempt counts. "
                "To grade it, move its files into the attempt that does.",
                exercises[i].id, time_of_attempt(attempt)));
        }
    }
}

intake::MatchedFiles signed_by(const HandIn& hand_in, intake::MatchedFiles matched) {
    for (Submission& submission : matched.submissions) {
        submission.student = hand_in.student;
        submission.name = hand_in.name;
    }
    return matched;
}

}  // namespace

struct Download::Contents {
    const Lms* lms = nullptr;
    std::string description;
    std::vector<std::string> attention;
    std::vector<OwnedWork> work;

    /// Code that was added to a download by hand is a student's, and other files are nobody's.
    void take_the_rest(LayoutReading& reading) {
        std::vector<intake::Item> added;
        std::vector<std::string> strays;
        for (const intake::Item& item : reading.rest) {
            if (may_hold_code(item)) {
                added.push_back(item);
            } else {
                strays.push_back(item.name);
            }
        }
        for (Sender& sender : read_layout(plain(), added, {}).listing.senders)
            reading.listing.senders.push_back(std::move(sender));
        if (strays.empty()) return;
        attention.push_back(
            fmt::format("Taken for no student's, and not graded: {}. A student's file belongs "
                        "in a folder with their name.",
                        listed(strays)));
    }
};

Download::Download(const fs::path& path, const std::vector<fs::path>& skipped,
                   const std::vector<AssignedExercise>& exercises, const DownloadSettings& settings)
    : contents_(std::make_unique<Contents>()) {
    ClassRoot root = find_class_root(path, skipped, exercises);
    LayoutReading reading = settings.layout.empty() ? recognise_layout(path, root.items, settings)
                                                    : read_named_layout(path, root.items, settings);
    Contents& all = *contents_;
    all.lms = reading.lms;
    all.description = all.lms != &plain() ? "a " + all.lms->title() + " download"
                      : std::ranges::any_of(root.items, is_repository) ? "cloned repositories"
                                                                       : "plain files and folders";
    all.attention = std::move(root.attention);
    all.take_the_rest(reading);
    all.work = give_to_owners(reading.listing.senders, settings.teams);
    for (const OwnedWork& work : all.work) hand_ins_.push_back(work.hand_in);
    if (hand_ins_.empty()) {
        all.attention.emplace_back(
            "Each student needs a C++ source file, a sub-folder or an archive.");
        throw InputError({path}, "it holds no submissions", join(all.attention, " "));
    }
}

Download::~Download() = default;

const std::string& Download::description() const {
    return contents_->description;
}

const std::vector<std::string>& Download::attention() const {
    return contents_->attention;
}

intake::MatchedFiles Download::read(std::size_t index,
                                    const std::vector<AssignedExercise>& exercises,
                                    std::optional<std::size_t> attempt) const {
    const OwnedWork& owned = contents_->work.at(index);
    const Lms& lms = *contents_->lms;
    const std::size_t chosen = attempt.value_or(owned.hand_in.attempts.size() - 1);
    Remarks remarks = owned.remarks;
    if (!owned.has_rivals()) remark_on_other_attempts(owned.attempts, chosen, remarks);
    const intake::StudentFiles work =
        owned.has_rivals() ? work_of_rivals(lms, owned.attempts, exercises, remarks)
                           : work_of_attempt(lms, owned.attempts.at(chosen), exercises, remarks);
    if (&lms != &plain() && std::ranges::all_of(owned.attempts, &Attempt::is_named_by_hand)) {
        remarks.attention.push_back(
            fmt::format("{} is not named as {} names files, so it stands for a student of its own. "
                        "Name it after the student's ID, or remove it.",
                        printable_line(owned.attempts[0].place), lms.title()));
    }
    intake::MatchedFiles matched = intake::match_exercises(work, exercises);
    if (!owned.has_rivals()) {
        remark_on_exercises_left_behind(lms, std::span(owned.attempts).first(chosen), exercises,
                                        matched);
    }
    matched.notes.insert(matched.notes.begin(), remarks.notes.begin(), remarks.notes.end());
    matched.attention.insert(matched.attention.begin(), remarks.attention.begin(),
                             remarks.attention.end());
    return signed_by(owned.hand_in, std::move(matched));
}

intake::MatchedFiles read_own_work(const fs::path& path,
                                   const std::vector<AssignedExercise>& exercises) {
    std::error_code error;
    const intake::Item item = intake::item_at(fs::canonical(path, error));
    if (error) throw InputError({path}, "there is no such file or folder", "Check its name.");
    const std::string student = intake::student_of(item);
    return signed_by({student, student},
                     intake::match_exercises(intake::collect_files({item}), exercises));
}

}  // namespace grader::lms
