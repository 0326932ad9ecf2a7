// The history of a class's marks.
//
// It has each change that the marking page saved, and each version of the marks file that anything
// else wrote. So the file as we last had it is the latest version with the later changes, and
// whatever differs from that is a new version.
#pragma once

#include "course/marks/class_marks.hpp"

namespace grader::marks {

/// What a history is of.
struct Marking {
    struct Work {
        std::string student;
        std::string hash;

        bool operator==(const Work&) const = default;
    };

    std::string title;
    std::vector<std::string> exercises;
    std::string file;        // The marks file, from the output folder.
    std::vector<Work> work;  // Of those who handed in, in student order.
    std::string folder;      // The output folder. Only a private copy names it.
    /// How many of the log's cells were saved before the latest version of the marks file.
    std::size_t cells_in_sheet = 0;

    bool operator==(const Marking&) const = default;
    bool shares_an_exercise(const Marking& other) const;
    /// The students whom `other` has too, with the same files or with others.
    std::vector<std::string> students_in(const Marking& other, bool with_same_files) const;
};

std::string to_json(const Marking& marking);
/// Blank if it is none.
Marking marking_in(const std::string& json);

/// A class as it is graded now, which decides how a version of the marks file is read.
struct MarkedClass {
    MarkedClass(fs::path folder, MarksSettings marks_settings, const ClassSummary& summary);

    /// Null if they are not in the class.
    const ClassMember* member(const std::string& key) const;
    /// Nullopt if it has a mistake.
    std::optional<MarksSheet> sheet_of(const std::string& bytes, Strangers strangers) const;
    /// A file with a mistake counts too, since its rows are worth keeping.
    bool has_cells(const std::string& bytes) const;

    fs::path root;
    MarksSettings settings;
    std::vector<ClassMember> members;  // In student order.
    Marking marking;
};

struct MarksHistory {
    std::string id;
    Marking marking;
    std::vector<std::string> sheets;  // The versions of the marks file, oldest first.
    std::vector<std::string> logs;    // Several only if another log took the place of ours.
    MarkingLog log;                   // The last of them.

    /// Returns true if it neither continues our log nor is the start of it, and so takes its place.
    bool take_log(const std::string& text, const fs::path& file, const MarkedClass& marked);
    /// What it replaced becomes a version first, so that anyone can copy that back.
    void take_sheet(const std::string& bytes, const MarkedClass& marked);
    /// It goes on knowing the work of those who have left.
    void take_marking(Marking now);

    /// With the page's later changes, and without anyone who is not in the class. Version 0 is a
    /// blank file. Nullopt if it has a mistake.
    std::optional<MarksSheet> version(std::size_t number, const MarkedClass& marked) const;
    /// The marks file's bytes, unless something else has written it.
    std::string last_had(const MarkedClass& marked) const;
};

}  // namespace grader::marks
