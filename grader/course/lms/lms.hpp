// What we must know of a learning management system (LMS): its downloads, its gradebook and how it
// takes feedback. Each has a file or a folder in systems/, and a line in the list in lms.cpp.
#pragma once

#include <regex>

#include "course/intake/file_node.hpp"
#include "course/lms/download.hpp"
#include "course/lms/gradebook/format.hpp"

namespace grader::lms {

struct Upload {
    intake::FileNode node;    // Under the name that it was uploaded with.
    std::int64_t serial = 0;  // The system's number for the file; a later one is higher.
    std::string question;     // The one that it answers, in a quiz.
};

/// What was handed in at one time.
struct SubmissionAttempt {
    Timing timing;
    std::vector<Upload> uploads;
    std::string place;              // What to call it in a message, if not its submitter's upload.
    bool is_named_by_hand = false;  // Then each node is a whole submission, not a file of one.
    std::vector<std::string> uploaders;  // As in HandedAttempt.
};

struct KeyAndName {
    std::string key;
    std::string name;
};

/// A student or a team, as the download names them.
struct Submitter {
    std::string key;  // A student's is the one that the gradebook will know.
    std::string name;
    std::vector<SubmissionAttempt> attempts;
    std::vector<KeyAndName> members;  // Of a team, if the system says who is in it.
    std::string doubt;                // Why the instructor should say whose work this is.
    std::string
        owner_reason;  // For --verbose, where more than a file's name decided. Follows "because".
    std::string feedback_path;  // In the zip that the system takes back; empty if it takes none.
};

struct SubmitterList {
    std::vector<Submitter> submitters;
    std::string doubt;  // Why the names may not be this system's after all.
};

/// For the instructor, as in StudentGrade.
struct InstructorMessages {
    std::vector<std::string> attention;
    std::vector<std::string> notes;
};

/// What a file of feedback has to be, to open under the name that the student gets it by. The
/// better ones come last.
enum class FeedbackForm { none, pdf, tar, zip, page, text };

/// What a system does with one file of a zip of feedback.
struct Delivery {
    FeedbackForm form = FeedbackForm::page;
    std::string audience;  // Files that have the same go to the same people.
};

/// How a system takes a zip of feedback.
struct FeedbackUpload {
    Delivery (*delivery_of)(const std::string& path) = nullptr;
    /// The path for a student who did not upload the work. Null, or gives "", if there is none.
    std::string (*own_path)(const KeyAndName&) = nullptr;
    std::string instructions;  // A sentence on where to upload it.
};

class Lms {
public:
    Lms(std::string layout, std::string title)
        : layout_(std::move(layout)), title_(std::move(title)) {}
    virtual ~Lms() = default;

    /// Its name for --layout, and in a sentence.
    const std::string& layout() const { return layout_; }
    const std::string& title() const { return title_; }

    /// Whether `node`, which is one of `all`, is named in this system's manner.
    virtual bool fits(const intake::FileNode& node,
                      const std::vector<intake::FileNode>& all) const = 0;
    /// Whether people name files in this manner without the system.
    virtual bool may_fit_by_chance() const { return false; }

    /// Whose the nodes are. They all fit, and there is at least one.
    virtual SubmitterList read(const std::vector<intake::FileNode>& nodes,
                               const DownloadSettings& settings) const = 0;

    /// The files that count, as the student named them. Only this may read the students' files.
    virtual std::vector<intake::FileNode> files_of(const SubmissionAttempt& attempt,
                                                   const std::vector<AssignedExercise>& exercises,
                                                   InstructorMessages& messages) const;

    /// Null if the system has no gradebook that we fill in.
    virtual const GradebookFormat* gradebook_format() const { return nullptr; }

    /// Absent if we write no such zip for the system.
    virtual std::optional<FeedbackUpload> feedback_upload() const { return std::nullopt; }

private:
    std::string layout_;
    std::string title_;
};

/// Files and sheets that people named and made themselves.
const Lms& plain();

/// Throws InputError unless it is one of layout_names().
const Lms& lms_called(std::string_view layout);
/// The system whose names fit the most nodes, and plain() if none fits any.
const Lms& likeliest_lms(const std::vector<intake::FileNode>& nodes);

/// In the order in which they are tried.
std::vector<const GradebookFormat*> gradebook_formats();

// For the systems' files.

/// std::regex_match, but safe for a name of any length.
bool name_fits(const std::string& name, std::smatch& parts, const std::regex& pattern);
/// A name that no file can have leaves the node as it is.
intake::FileNode with_name(intake::FileNode node, std::string_view name);
/// Empty if the file cannot be read; whoever needs it reports that.
std::string text_or_nothing(const intake::FileNode& file);

}  // namespace grader::lms
