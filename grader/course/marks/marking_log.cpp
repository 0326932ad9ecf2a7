#include "course/marks/marking_log.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "store/marks_json.hpp"

namespace grader::store {

void fields(auto& io, Same<marks::RubricItem> auto& item) {
    io("id", item.id);
    io("column", item.column);
    io("text", item.text);
    io("points", item.points);
}

void fields(auto& io, Same<marks::Note> auto& note) {
    io("item", note.item);
    io("text", note.text);
    io("line", note.line);
}

void fields(auto& io, Same<marks::StartingMark> auto& start) {
    io("column", start.column);
    io("points", start.points);
}

void fields(auto& io, Same<marks::StudentNotes> auto& notes) {
    io("marked_work", notes.marked_work);
    io("notes", notes.notes);
    io("starts", notes.starts);
    io("blank_but_for_items", notes.blank_but_for_items);
}

void fields(auto& io, Same<marks::CellChange> auto& change) {
    io("student", change.student);
    io("column", change.column);
    io("before", change.before);
    io("after", change.after);
}

void fields(auto& io, Same<marks::ItemChange> auto& change) {
    io("id", change.id);
    io("before", change.before);
    io("after", change.after);
}

void fields(auto& io, Same<marks::NotesChange> auto& change) {
    io("student", change.student);
    io("before", change.before);
    io("after", change.after);
}

void fields(auto& io, Same<marks::MarkingChange> auto& change) {
    format_field(io);
    io("number", change.number);
    io("time", change.time);
    io("what", change.what);
    io("student", change.student);
    io("former_key", change.former_key);
    io("undoes", change.undoes);
    io("redoes", change.redoes);
    io("cells", change.cells);
    io("items", change.items);
    io("notes", change.notes);
}

}  // namespace grader::store

namespace grader::marks {

fs::path log_beside(const fs::path& marks_file) {
    return fs::path(marks_file).replace_extension(".review.jsonl");
}

MarkingLog::MarkingLog(std::string_view text, const std::string& file) {
    for (int number = 1; sound_length_ < text.size(); ++number) {
        const std::string_view rest = text.substr(sound_length_);
        const std::size_t end = rest.find('\n');
        const std::string_view line = rest.substr(0, end);
        if (end == std::string_view::npos && !store::Json::accept(line)) break;
        sound_length_ += std::min(line.size() + 1, rest.size());
        if (trim(line).empty()) continue;
        MarkingChange change;
        try {
            store::JsonReader::read(store::ParsedJson::parse(line), change);
            if (change.number <= 0 || change.number > 1'000'000'000)
                throw std::runtime_error("it is no numbered change");
        } catch (const std::exception& error) {
            throw InputError({file, number},
                             std::string("this line cannot be read: ") + error.what(),
                             "The marking page writes this file. Restore it, or remove the line.");
        }
        add(std::move(change));
    }
}

void MarkingLog::add(MarkingChange change) {
    for (const CellChange& cell : change.cells) saved_[cell.student][cell.column] = cell;
    for (const NotesChange& notes : change.notes) notes_[notes.student] = notes.after;
    for (const ItemChange& item : change.items) {
        items_.erase(item.id);
        if (item.after) items_[item.id] = *item.after;
        if (std::ranges::count(item_ids_, item.id) == 0) item_ids_.push_back(item.id);
    }
    last_number_ = std::max(last_number_, change.number);
    if (change.undoes != 0) {
        const auto undone = std::ranges::find(changes_, change.undoes, &MarkingChange::number);
        if (undone == changes_.end()) return;
        undone_[change.undoes] = {std::move(*undone), change.number};
        changes_.erase(undone);
    } else if (change.redoes == 0) {
        changes_.push_back(std::move(change));
    } else if (auto redone = undone_.extract(change.redoes)) {
        const auto is_later = [&](const MarkingChange& one) { return one.number > change.redoes; };
        changes_.insert(std::ranges::find_if(changes_, is_later),
                        std::move(redone.mapped().change));
    }
}

StudentNotes MarkingLog::notes_of(const std::string& student) const {
    const auto found = notes_.find(student);
    return found == notes_.end() ? StudentNotes() : found->second;
}

std::vector<CellChange> MarkingLog::saved_cells(const std::string& student) const {
    std::vector<CellChange> cells;
    if (const auto found = saved_.find(student); found != saved_.end()) {
        for (const auto& [column, cell] : found->second) cells.push_back(cell);
    }
    return cells;
}

std::string log_line(const MarkingChange& change) {
    return store::JsonWriter::write(change).dump(-1, ' ', false,
                                                 store::Json::error_handler_t::replace) +
           "\n";
}

}  // namespace grader::marks
