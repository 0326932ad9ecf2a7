#include "course/marks/new_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "course/marks/ownerless.hpp"

namespace grader::marks {
namespace {

/// What tells a student apart, under a key that only one of the two gradings has.
struct KeyHolder {
    std::string key;
    std::string name;
    std::string work;
    std::map<std::string, std::string> cells;
};

KeyHolder holder_of(const StudentGrade& one) {
    return {one.student, one.name, hash_of_work(one), cells_of(one.marks)};
}

// Two students may hand in the same files, so those alone prove nothing.
int likeness(const KeyHolder& gone, const KeyHolder& come) {
    if (come.work.empty() || gone.work != come.work) return 0;
    const bool is_akin = contains(gone.key, come.key) || contains(come.key, gone.key) ||
                         (!gone.name.empty() && gone.name == come.name);
    return (is_akin ? 1 : 0) + (!gone.cells.empty() && gone.cells == come.cells ? 1 : 0);
}

/// The one who is more alike than all the others. Null if there is none.
const KeyHolder* likest(const KeyHolder& one, const std::vector<KeyHolder>& others) {
    const KeyHolder* found = nullptr;
    int most = 0;
    for (const KeyHolder& other : others) {
        const int alike = likeness(one, other);
        if (alike >= most) found = alike > most ? &other : nullptr;
        most = std::max(most, alike);
    }
    return found;
}

std::vector<KeyHolder> those_gone(const ChangeDraft& then, const ChangeDraft& now) {
    std::vector<KeyHolder> gone;
    for (const StudentGrade& one : then.students) {
        if (now.find_student(one.student) == nullptr) gone.push_back(holder_of(one));
    }
    // A marks file and its log may be older than the output folder.
    for (const auto& [key, notes] : now.marks.log().notes()) {
        if (!then.students.empty() || now.find_student(key) != nullptr) continue;
        gone.push_back({.key = key, .work = notes.marked_work});
        for (const CellChange& cell : now.marks.log().saved_cells(key)) {
            if (!cell.after.empty()) gone.back().cells[cell.column] = cell.after;
        }
    }
    return gone;
}

}  // namespace

std::vector<std::string> follow_new_keys(MarksCopies& copies, const MarksSettings& settings,
                                         const std::vector<StudentGrade>& before,
                                         const std::vector<StudentGrade>& now) {
    const fs::path log_file = log_beside(settings.file);
    if (!fs::exists(log_file) ||
        std::ranges::equal(before, now, {}, &StudentGrade::student, &StudentGrade::student))
        return {};
    Descriptor held = copies.lock();
    ClassMarks marks(settings, members_of(now));
    const ChangeDraft then(marks, before);
    const std::vector<KeyHolder> gone = those_gone(then, {marks, now});
    std::vector<KeyHolder> come;
    for (StudentGrade one : now) {
        if (then.find_student(one.student) != nullptr ||
            marks.log().notes_of(one.student) != StudentNotes())
            continue;
        marks.give(one, nullptr);
        come.push_back(holder_of(one));
    }
    std::string lines;
    std::vector<std::string> moves;
    for (const KeyHolder& lost : gone) {
        const KeyHolder* heir = likest(lost, come);
        if (heir == nullptr || likest(*heir, gone) != &lost) continue;
        ChangeDraft draft(marks, now);
        hand_over(draft, {OwnerKind::student, lost.key}, heir->key);
        const std::optional<MarkingChange> change = draft.finish();
        if (!change) continue;
        if (!marks.log().notes_of(lost.key).notes.empty())
            moves.push_back(lost.key + " to " + heir->key);
        lines += log_line(*change);
        marks.log().add(*change);
    }
    if (lines.empty()) return {};
    // In place, since a marking page may have the file open.
    const std::string sound = read_log_of(settings.file).substr(0, marks.log().sound_length());
    fs::resize_file(log_file, sound.size());
    append_to(log_file, (sound.ends_with('\n') ? "" : "\n") + lines);
    held = Descriptor();
    copies.update(Restore::nothing);
    if (moves.empty()) return {};
    return {fmt::format("The rubric items and the comments on lines followed {} to a new key: {}.",
                        counted(moves.size(), "student"), listed(moves))};
}

}  // namespace grader::marks
