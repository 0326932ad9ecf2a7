#include "course/marks/marks_restore.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::marks {
namespace {

/// One change that gives each student the rubric items and comments that their marks show.
MarkingChange change_that_gives(const std::vector<ClassMember>& members,
                                const std::vector<Marks>& all_marks) {
    MarkingChange change{.what = "Take the rubric and the comments from the results"};
    for (std::size_t i = 0; i < members.size(); ++i) {
        StudentNotes notes{.marked_work = all_marks[i].marked_work};
        for (const Annotation& one : all_marks[i].annotations) {
            if (one.column.empty()) {
                notes.notes.push_back({.text = one.text, .line = one.line});
                continue;
            }
            const auto known = std::ranges::find_if(change.items, [&](const ItemChange& item) {
                return item.after == RubricItem{item.id, one.column, one.text, one.points};
            });
            const int id = static_cast<int>(known - change.items.begin()) + 1;
            if (known == change.items.end())
                change.items.push_back({id, {}, RubricItem{id, one.column, one.text, one.points}});
            notes.notes.push_back({.item = id, .line = one.line});
        }
        if (!notes.notes.empty()) change.notes.push_back({members[i].key, {}, std::move(notes)});
    }
    change.number = static_cast<int>(change.items.size()) + 1;  // Later items take higher ones.
    return change;
}

// Empty if there is none.
std::string newest_without_mistakes(const CopiedClass& copied, const fs::path& found,
                                    std::vector<std::string>& remarks) {
    for (const fs::path& folder : std::vector{found, copied.in_state}) {
        for (const auto& [number, version] : Versions::of_marks(folder).newest_first()) {
            std::string kept =
                without_strangers(read_file(version), copied.members, copied.settings.encoding);
            if (copied.sheet_of(kept)) return kept;
            remarks.push_back(
                fmt::format("The copy {} was skipped, since it cannot be read as "
                            "this assignment's marks. Take from it what you need.",
                            version.native()));
        }
        if (found == copied.in_state) break;
    }
    return {};
}

// For those who were not in the grading `before`. Anyone else's row was deleted on purpose. Another
// marking in a folder of this name may be another year's, so there the files must be the same.
void restore_rows(const CopiedClass& copied, const Marking& before,
                  std::vector<std::string>& remarks) {
    std::vector<ClassMember> lacking = copied.members;
    std::erase_if(lacking, [&](const ClassMember& member) {
        const auto is_in = [&](const Marking& marking) {
            return std::ranges::binary_search(marking.work, member.key, {},
                                              &Marking::Work::student);
        };
        return is_in(before) || !is_in(copied.marking);
    });
    std::optional<MarksSheet> sheet =
        lacking.empty() ? std::nullopt : copied.sheet_of(read_marks_file(copied.settings));
    if (!sheet) return;
    std::erase_if(lacking, [&](const ClassMember& member) { return sheet->has_row(member); });
    std::vector<fs::path> folders = list_folder(copied.state);
    std::ranges::sort(folders, std::greater(), [&](const fs::path& folder) {
        return std::pair(folder == copied.in_state, fs::last_write_time(folder));
    });
    folders.insert(folders.begin(), copied.in_history);
    std::vector<std::string> restored;
    for (const fs::path& folder : folders) {
        const std::vector<std::string> same = students_in_both(
            marking_in(folder, copied.marking).value_or(Marking{}), copied.marking, true);
        const bool is_ours = folder == copied.in_history || folder == copied.in_state;
        for (const auto& [number, version] : Versions::of_marks(folder).newest_first()) {
            if (lacking.empty()) break;
            const auto old = copied.sheet_of(
                without_strangers(read_file(version), copied.members, copied.settings.encoding));
            std::erase_if(lacking, [&](const ClassMember& member) {
                if (!old || !old->has_row(member) ||
                    (!is_ours && !std::ranges::binary_search(same, member.key)))
                    return false;
                for (const std::string& column : value_columns(copied.settings.parts)) {
                    const std::string value = old->value_for(member, column);
                    if (!value.empty()) sheet->set(member, column, value);
                }
                if (sheet->has_row(member)) restored.push_back(member.key);
                return true;
            });
        }
    }
    if (restored.empty()) return;
    write_atomically(fs::weakly_canonical(copied.settings.file), sheet->bytes());
    remarks.push_back(
        fmt::format("{} had no row for {}, so their marks were brought back from an earlier copy.",
                    copied.settings.file.native(), join(restored, ", ")));
}

}  // namespace

std::optional<MarksSheet> CopiedClass::sheet_of(const std::string& marks_file) const {
    try {
        return MarksSheet(marks_file, "", settings.parts, members, settings.encoding);
    } catch (const InputError&) {  // Whoever reads the marks names the mistake.
        return std::nullopt;
    }
}

// The rows of a file with a mistake are worth keeping too.
bool CopiedClass::has_cells(const std::string& marks_file) const {
    const std::optional<MarksSheet> sheet = sheet_of(marks_file);
    return !sheet || sheet->has_values();
}

void restore_from(const CopiedClass& copied, const FoundCopies& found, Restore restore,
                  std::vector<std::string>& remarks) {
    const fs::path& file = copied.settings.file;
    const bool had_log = fs::exists(log_beside(file));
    std::string log = read_log_of(file);
    const std::size_t old_length = log.size();
    bool restores_log = false;  // Even an empty one, which says that the marks file is in use.
    for (const fs::path& folder : {found.folder, copied.in_state}) {
        if (std::string copy = Versions::of_log(folder).read(); copy.starts_with(log))
            log = std::move(copy);
        restores_log |= !had_log && fs::exists(Versions::of_log(folder).latest());
    }
    restores_log |= log.size() > old_length;
    if (restores_log) write_atomically(fs::weakly_canonical(log_beside(file)), log);

    // A blank file is what a grading of the wrong download leaves.
    const std::string now = read_marks_file(copied.settings);
    const bool may_write = restore == Restore::log_and_file && is_in_use(copied.settings);
    const bool is_gone = now.empty() || (found.is_from_state && !had_log && !copied.has_cells(now));
    const std::string kept =
        may_write && is_gone ? newest_without_mistakes(copied, found.folder, remarks) : "";
    const bool restores_file = !kept.empty();
    if (restores_file) write_atomically(fs::weakly_canonical(file), kept);
    if (may_write) restore_rows(copied, found.marking, remarks);

    if (found.is_from_state && (restores_log || restores_file)) {
        remarks.push_back(fmt::format(
            "The earlier marking of these submissions was brought back from your own copy, in {0}. "
            "To start afresh instead, delete that copy and {1}{2}, and grade again.",
            found.folder.parent_path().native(), copied.root.native(),
            copied.settings.is_named ? ", with " + file.native() + " and its log" : ""));
        if (const auto changed = students_in_both(found.marking, copied.marking, false);
            !changed.empty())
            remarks.push_back(
                fmt::format("Since that marking, the files of {} have changed.", listed(changed)));
    } else if (restores_file && found.marking.file != copied.marking.file) {
        remarks.push_back(fmt::format(
            "There was no {}, so it starts as a copy of {}, which no longer counts.", file.native(),
            (copied.root / found.marking.file).lexically_normal().native()));
    } else if (restores_file) {
        remarks.push_back(
            fmt::format("{} was gone, so it was written again with the marks of the previous "
                        "grading. To take a mark back, clear its cell.",
                        file.native()));
    } else if (restores_log) {
        remarks.push_back(fmt::format(
            "{} was gone or out of date, so the rubric and the comments on lines were brought back "
            "from a copy.",
            log_beside(file).native()));
    }
}

std::pair<std::string, std::string> lost_since_results(const CopiedClass& copied,
                                                       const std::vector<Marks>& all_marks) {
    MarksSheet sheet("", "", copied.settings.parts, copied.members, {});
    const MarksSheet now = copied.sheet_of(read_marks_file(copied.settings)).value_or(sheet);
    bool has_lost_any = false;
    for (std::size_t i = 0; i < copied.members.size(); ++i) {
        for (const auto& [column, value] : cells_of(all_marks[i])) {
            sheet.set(copied.members[i], column, value);
            has_lost_any |= now.value_for(copied.members[i], column) != value;
        }
    }
    const MarkingChange change = change_that_gives(copied.members, all_marks);
    const bool has_lost_log = !change.notes.empty() && read_log_of(copied.settings.file).empty();
    return {has_lost_any ? sheet.bytes() : "", has_lost_log ? log_line(change) : ""};
}

}  // namespace grader::marks
