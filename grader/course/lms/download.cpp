#include "course/lms/download.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/assert.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/verbose.hpp"
#include "course/intake/asked_files.hpp"
#include "course/intake/matching.hpp"
#include "course/intake/names.hpp"
#include "course/lms/class_root.hpp"
#include "course/lms/owners.hpp"
#include "engine/language/language.hpp"

namespace grader::lms {
namespace {

/// The nodes of a download, read as one system's.
struct LayoutReading {
    const Lms* lms = nullptr;
    SubmitterList list;
    std::vector<intake::FileNode> rest;  // Not named in its manner.
    std::size_t fitting = 0;
};

LayoutReading read_layout(const Lms& lms, const std::vector<intake::FileNode>& nodes,
                          const DownloadSettings& settings) {
    LayoutReading reading{&lms};
    std::vector<intake::FileNode> own;
    for (const intake::FileNode& node : nodes)
        (lms.fits(node, nodes) || (&lms == &plain() && settings.is_work(node.name)) ? own
                                                                                    : reading.rest)
            .push_back(node);
    reading.fitting = own.size();
    if (!own.empty()) reading.list = lms.read(own, settings);
    return reading;
}

std::size_t submitters_on_roster(const LayoutReading& reading, const Roster& roster) {
    return static_cast<std::size_t>(std::ranges::count_if(
        reading.list.submitters,
        [&](const Submitter& submitter) { return roster.mentions(submitter.key); }));
}

void log_layout(const Lms& lms, const std::string& reason) {
    log_choice(fmt::format("the layout is {}, because {}.", lms.layout(), reason));
}

LayoutReading recognise_layout(const fs::path& path, const std::vector<intake::FileNode>& nodes,
                               const DownloadSettings& settings, const MayHoldCode& may_hold_code) {
    LayoutReading reading = read_layout(likeliest_lms(nodes), nodes, settings);
    const std::string& doubt = reading.list.doubt;
    const bool may_be_chance = reading.lms->may_fit_by_chance();
    if (may_be_chance &&
        std::cmp_less_equal(reading.fitting, std::ranges::count_if(reading.rest, may_hold_code))) {
        log_layout(plain(), fmt::format("only {} of {} names fit {}'s pattern, which may be chance",
                                        reading.fitting, nodes.size(), reading.lms->title()));
        return read_layout(plain(), nodes, settings);
    }
    if ((may_be_chance || !doubt.empty()) && !settings.roster.people().empty() &&
        submitters_on_roster(reading, settings.roster) == 0) {
        LayoutReading by_hand = read_layout(plain(), nodes, settings);
        if (2 * submitters_on_roster(by_hand, settings.roster) > by_hand.list.submitters.size()) {
            log_layout(plain(), fmt::format("the gradebook has most of the names as they stand, "
                                            "and none as {} would mean them",
                                            reading.lms->title()));
            return by_hand;
        }
    }
    if (doubt.empty()) {
        log_layout(
            *reading.lms,
            reading.lms == &plain()
                ? "no name fits the pattern of any LMS"
                : fmt::format("{} of {} names fit {}'s pattern, and no other system's fits more",
                              reading.fitting, nodes.size(), reading.lms->title()));
        return reading;
    }
    throw InputError({path}, "these names can be read two ways: " + doubt,
                     fmt::format("Give --layout {} if {} named them, or --layout plain if each "
                                 "file is one student's.",
                                 reading.lms->layout(), reading.lms->title()));
}

LayoutReading read_named_layout(const fs::path& path, const std::vector<intake::FileNode>& nodes,
                                const DownloadSettings& settings) {
    const Lms& lms = lms_called(settings.layout);
    log_layout(lms, "--layout names it");
    LayoutReading reading = read_layout(lms, nodes, settings);
    if (reading.fitting > 0 || nodes.empty() || &lms == &plain()) return reading;
    throw InputError({path},
                     fmt::format("nothing here is named as in a {} download, such as {}",
                                 lms.title(), printable_line(nodes[0].name)),
                     "Give another --layout, or leave it out.");
}

intake::StudentFiles ambiguous_files(const std::vector<std::string>& places) {
    return {.problem =
                FileProblem{Reason::ambiguous, Message("ambiguous.uploads", {{"places", places}})}};
}

void log_attempt_files(const std::vector<intake::FileNode>& nodes, const std::string& reason) {
    std::vector<std::string> names;
    names.reserve(nodes.size());
    for (const intake::FileNode& node : nodes) names.push_back(node.name);
    log_choice(names.empty() ? "the attempt has no files, because the download holds none for it."
                             : fmt::format("the attempt's files come from {}, because {}.",
                                           join(names, ", "), reason));
}

intake::StudentFiles files_of_attempt(const Lms& lms, const SubmissionAttempt& attempt,
                                      const std::vector<AssignedExercise>& exercises,
                                      InstructorMessages& messages) {
    const Languages languages = intake::languages_taken(exercises);
    if (!attempt.is_named_by_hand) {
        const std::vector<intake::FileNode> files = lms.files_of(attempt, exercises, messages);
        log_attempt_files(
            files,
            fmt::format("the {} download gives them to this student or their team", lms.title()));
        return intake::collect_files(files, languages);
    }
    // A report beside kim/ or kim.cpp leaves no doubt, but a second place for code does.
    const std::vector<intake::FileNode> nodes = plain().files_of(attempt, exercises, messages);
    log_attempt_files(nodes, "they are named after this student or their team");
    std::vector<std::string> places;
    for (const intake::FileNode& node : nodes) {
        if (MayHoldCode{languages}(node)) places.push_back(node.name);
    }
    return places.size() > 1 ? ambiguous_files(places) : intake::collect_files(nodes, languages);
}

// Some systems give each member of a team a copy of its files.
intake::StudentFiles files_of_unordered_attempts(const Lms& lms,
                                                 const std::vector<SubmissionAttempt>& attempts,
                                                 const std::vector<AssignedExercise>& exercises,
                                                 InstructorMessages& messages) {
    GRADER_ASSERT(attempts.size() > 1);
    log_choice(
        fmt::format("all {} attempts are read and compared, because no times tell their order.",
                    attempts.size()));
    intake::StudentFiles first = files_of_attempt(lms, attempts[0], exercises, messages);
    std::vector<std::string> places{attempts[0].place};
    bool are_copies = true;
    for (std::size_t i = 1; i < attempts.size(); ++i) {
        const LogSubject subject(attempts[i].place);
        InstructorMessages repeated;
        const intake::StudentFiles other = files_of_attempt(lms, attempts[i], exercises, repeated);
        are_copies =
            are_copies && !other.problem &&
            std::ranges::equal(first.files, other.files, {}, &SourceFile::text, &SourceFile::text);
        places.push_back(attempts[i].place);
    }
    if (are_copies) return first;
    return ambiguous_files(places);
}

std::string time_of_attempt(const SubmissionAttempt& attempt) {
    const Timing& timing = attempt.timing;
    return replace_all(
        timing.recorded ? format_time(*timing.recorded) : format_time(timing.stamped.value(), {}),
        "T", " ");
}

/// `drawn_on` are the earlier attempts that gave files to the chosen one.
void mention_other_attempts(const StudentAttempts& owned, std::size_t chosen,
                            const std::set<std::size_t>& drawn_on, InstructorMessages& messages) {
    const std::vector<SubmissionAttempt>& attempts = owned.attempts;
    GRADER_ASSERT(chosen < attempts.size());
    if (attempts.size() == 1) return;
    const std::string time = time_of_attempt(attempts[chosen]);
    log_choice(fmt::format(
        "the attempt of {} counts, because {}.", time,
        chosen + 1 == attempts.size() ? "it is the latest" : "the later ones would earn less"));
    const auto weight = [](const SubmissionAttempt& attempt) {
        const std::vector<intake::FileNode> nodes = top_nodes_of(attempt);
        return std::pair(std::ranges::any_of(nodes, may_be_work), nodes.size());
    };
    for (std::size_t i = 0; i < attempts.size(); ++i) {
        if (i == chosen) continue;
        const std::string other = time_of_attempt(attempts[i]);
        if (drawn_on.contains(i)) {
            messages.notes.push_back(
                fmt::format("What the attempt of {} lacks is taken from that of {}.", time, other));
            continue;
        }
        const bool is_loss =
            i < chosen && drawn_on.empty() && weight(attempts[i]) > weight(attempts[chosen]);
        const char* why =
            is_loss ? ", which has more files or more code. To grade that one, remove the later"
            : i < chosen ? ""
            : owned.hand_in.attempts[i].is_by(owned.hand_in.student)
                ? ", which would earn less"
                : ", which is a teammate's and would earn less";
        (is_loss ? messages.attention : messages.notes)
            .push_back(
                fmt::format("The attempt of {} counts, not that of {}{}.", time, other, why));
    }
}

bool is_left_out(const Submission& submission) {
    return submission.problem && submission.problem->reason == Reason::not_submitted;
}

bool has_gap(const Submission& submission) {
    return is_left_out(submission) || !submission.missing.empty();
}

/// `later`, with each file of `earlier` whose name it does not have.
intake::StudentFiles laid_over(intake::StudentFiles later, const intake::StudentFiles& earlier) {
    std::set<std::string> names;
    for (const SourceFile& file : later.files) names.insert(folded_file_name(file.name));
    for (const SourceFile& file : earlier.files) {
        if (names.contains(folded_file_name(file.name))) continue;
        later.files.push_back(file);
        if (const auto flaw = earlier.flaws.find(file.name); flaw != earlier.flaws.end())
            later.flaws.insert(*flaw);
    }
    std::ranges::sort(later.files, {}, &SourceFile::name);
    return later;
}

/// Whether `with` has files that `without` lacks for an exercise, by their names and not by a
/// guess.
bool fills_gap(const Submission& without, const Submission& with) {
    return has_gap(without) && !with.problem && with.match == Match::direct &&
           (is_left_out(without) || with.missing.size() < without.missing.size());
}

/// Matches the files of one attempt. A student may upload each exercise on its own, or only the
/// file that they mended, so its gaps are filled from `earlier`, latest first. Those that gave
/// something are added to `drawn_on`.
intake::MatchedFiles match_with_earlier(const Lms& lms, intake::StudentFiles files,
                                        std::span<const SubmissionAttempt> earlier,
                                        const std::vector<AssignedExercise>& exercises,
                                        std::set<std::size_t>& drawn_on) {
    intake::MatchedFiles matched = intake::match_exercises(files, exercises);
    for (std::size_t i = earlier.size();
         i-- > 0 && std::ranges::any_of(matched.submissions, has_gap);) {
        const LogSubject subject("with the earlier attempt of " + time_of_attempt(earlier[i]));
        InstructorMessages unused;
        intake::StudentFiles both =
            laid_over(files, files_of_attempt(lms, earlier[i], exercises, unused));
        intake::MatchedFiles filled = intake::match_exercises(both, exercises);
        for (std::size_t part = 0; part < exercises.size(); ++part) {
            if (fills_gap(matched.submissions[part], filled.submissions[part])) {
                drawn_on.insert(i);
            } else {
                filled.submissions[part] = matched.submissions[part];
            }
        }
        if (!drawn_on.contains(i)) continue;
        files = std::move(both);
        matched = std::move(filled);
    }
    return matched;
}

intake::MatchedFiles with_student(const HandIn& hand_in, intake::MatchedFiles matched) {
    for (Submission& submission : matched.submissions) {
        submission.student = hand_in.student;
        submission.name = hand_in.name;
    }
    return matched;
}

// kim.h is one where the exercise asks for a header. One with the exercise's own name for it, such
// as queue.h, is the instructor's.
bool is_loose_answer(const std::string& name, const std::vector<AssignedExercise>& exercises) {
    return exercises.size() == 1 && is_header_name(name) && !exercises[0].submit.empty() &&
           is_header_name(exercises[0].submit[0].name) &&
           !intake::is_asked_by(exercises[0], name) && !intake::is_provided_by(exercises[0], name);
}

void add_sizes(std::vector<std::string>& sizes, const intake::FileNode& node) {
    if (intake::is_tool_file(node.name)) return;
    if (!node.is_folder()) return sizes.push_back(std::to_string(node.size.count));
    try {
        for (const intake::FileNode& inner : intake::nodes_in(node)) add_sizes(sizes, inner);
    } catch (const InputError&) {  // Reading the attempt reports it.
        sizes.emplace_back();
    }
}

}  // namespace

struct Download::Contents {
    fs::path path;
    const Lms* lms = nullptr;
    std::string description;
    std::vector<std::string> attention;
    std::vector<StudentAttempts> students;

    /// Code that was added to a download by hand is a student's, and other files are nobody's.
    void take_unfitting_nodes(LayoutReading& reading, const MayHoldCode& may_hold_code) {
        std::vector<intake::FileNode> added;
        std::vector<std::string> strays;
        for (const intake::FileNode& node : reading.rest) {
            if (may_hold_code(node)) {
                added.push_back(node);
                log_choice(
                    fmt::format("{} is taken for a student's, because it may hold code, though {} "
                                "did not name it.",
                                node.name, lms->title()));
            } else {
                strays.push_back(node.name);
                intake::log_skipped(node.name, "it holds no code, and is named after no student");
            }
        }
        for (Submitter& submitter : read_layout(plain(), added, {}).list.submitters)
            reading.list.submitters.push_back(std::move(submitter));
        if (strays.empty()) return;
        attention.push_back(
            fmt::format("Taken for no student's, and not graded: {}. A student's file belongs "
                        "in a folder with their name.",
                        listed(strays)));
    }
};

Download::Download(const fs::path& path, const std::vector<fs::path>& skipped,
                   const std::vector<AssignedExercise>& exercises, const DownloadSettings& given)
    : contents_(std::make_unique<Contents>()) {
    DownloadSettings settings = given;
    settings.is_work = [&](const std::string& name) { return is_loose_answer(name, exercises); };
    ClassRoot root = find_class_root(path, skipped, exercises, settings.encoding);
    const MayHoldCode may_hold_code{intake::languages_taken(exercises)};
    LayoutReading reading = settings.layout.empty()
                                ? recognise_layout(path, root.nodes, settings, may_hold_code)
                                : read_named_layout(path, root.nodes, settings);
    Contents& all = *contents_;
    all.path = fs::canonical(path);
    all.lms = reading.lms;
    all.description = all.lms != &plain() ? "a " + all.lms->title() + " download"
                      : std::ranges::any_of(root.nodes, is_repository) ? "cloned repositories"
                                                                       : "plain files and folders";
    all.attention = std::move(root.attention);
    all.take_unfitting_nodes(reading, may_hold_code);
    all.students = give_to_owners(reading.list.submitters, settings.teams);
    for (const StudentAttempts& owned : all.students) hand_ins_.push_back(owned.hand_in);
    if (hand_ins_.empty()) {
        all.attention.emplace_back(
            "Each student needs a C++ source file, a sub-folder or an archive.");
        throw InputError({path}, "it holds no submissions", join(all.attention, " "));
    }
}

Download::~Download() = default;

const fs::path& Download::path() const {
    return contents_->path;
}

const std::string& Download::description() const {
    return contents_->description;
}

const std::string& Download::layout() const {
    return contents_->lms->layout();
}

const std::vector<std::string>& Download::attention() const {
    return contents_->attention;
}

intake::MatchedFiles Download::read(std::size_t index,
                                    const std::vector<AssignedExercise>& exercises,
                                    std::optional<std::size_t> attempt) const {
    const StudentAttempts& owned = contents_->students.at(index);
    const Lms& lms = *contents_->lms;
    GRADER_ASSERT(!owned.hand_in.attempts.empty());
    const std::size_t chosen = attempt.value_or(owned.hand_in.attempts.size() - 1);
    InstructorMessages messages = owned.messages;
    intake::StudentFiles handed_in =
        owned.is_order_unknown()
            ? files_of_unordered_attempts(lms, owned.attempts, exercises, messages)
            : files_of_attempt(lms, owned.attempts.at(chosen), exercises, messages);
    if (&lms != &plain() &&
        std::ranges::all_of(owned.attempts, &SubmissionAttempt::is_named_by_hand)) {
        messages.attention.push_back(
            fmt::format("{} is not named as {} names files, so it stands for a student of its own. "
                        "Name it after the student's ID, or remove it.",
                        printable_line(owned.attempts[0].place), lms.title()));
    }
    std::set<std::size_t> drawn_on;
    intake::MatchedFiles matched = match_with_earlier(
        lms, std::move(handed_in), std::span(owned.attempts).first(chosen), exercises, drawn_on);
    if (!owned.is_order_unknown()) mention_other_attempts(owned, chosen, drawn_on, messages);
    matched.notes.insert(matched.notes.begin(), messages.notes.begin(), messages.notes.end());
    matched.attention.insert(matched.attention.begin(), messages.attention.begin(),
                             messages.attention.end());
    return with_student(owned.hand_in, std::move(matched));
}

std::string Download::hash_of_sizes(std::size_t index, std::size_t attempt) const {
    std::vector<std::string> sizes;
    for (const Upload& upload : contents_->students.at(index).attempts.at(attempt).uploads)
        add_sizes(sizes, upload.node);
    std::ranges::sort(sizes);
    return hash_of_parts(sizes);
}

std::vector<fs::path> Download::paths_of(std::size_t index) const {
    std::vector<fs::path> paths;
    for (const SubmissionAttempt& attempt : contents_->students.at(index).attempts) {
        for (const Upload& upload : attempt.uploads)
            paths.push_back(upload.node.path.empty() ? contents_->path : upload.node.path);
    }
    return paths;
}

intake::MatchedFiles read_own_work(const fs::path& path,
                                   const std::vector<AssignedExercise>& exercises,
                                   const std::string& encoding) {
    std::error_code error;
    const intake::FileNode node = intake::node_at(fs::canonical(path, error), encoding);
    if (error) throw InputError({path}, "there is no such file or folder", "Check its name.");
    const std::string student = intake::student_of(node);
    return with_student(
        {student, student},
        intake::match_exercises(intake::collect_files({node}, intake::languages_taken(exercises)),
                                exercises));
}

}  // namespace grader::lms
