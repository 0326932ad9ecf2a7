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

namespace {

std::vector<std::string> lines_of(std::string_view log) {
    std::vector<std::string> lines = split(log, '\n');
    if (!lines.empty() && !store::Json::accept(lines.back())) lines.pop_back();
    return lines;
}

}  // namespace

MarkingLog::MarkingLog(std::string_view text, const std::string& file) {
    int number = 0;
    for (const std::string& line : lines_of(text)) {
        ++number;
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
    for (const CellChange& cell : change.cells) {
        latest_cells_[cell.student][cell.column] = cells_.size();
        cells_.push_back(cell);
    }
    for (const NotesChange& notes : change.notes) notes_[notes.student] = notes.after;
    for (const ItemChange& item : change.items) {
        items_.erase(item.id);
        if (item.after) items_[item.id] = *item.after;
        item_ids_.insert(item.id);
    }
    last_number_ = std::max(last_number_, change.number);
    if (changes_.contains(change.undoes)) changes_[change.undoes].undone_by = change.number;
    if (changes_.contains(change.redoes)) changes_[change.redoes].undone_by = 0;
    if (change.undoes == 0 && change.redoes == 0)
        changes_.emplace(change.number, std::move(change));
}

StudentNotes MarkingLog::notes_of(const std::string& student) const {
    const auto found = notes_.find(student);
    return found == notes_.end() ? StudentNotes() : found->second;
}

std::vector<CellChange> MarkingLog::saved_cells(const std::string& student) const {
    std::vector<CellChange> cells;
    if (const auto found = latest_cells_.find(student); found != latest_cells_.end()) {
        for (const auto& [column, index] : found->second) cells.push_back(cells_[index]);
    }
    return cells;
}

std::string log_line(const MarkingChange& change) {
    return store::dump_line(store::JsonWriter::write(change));
}

std::string whole_lines(std::string_view log) {
    std::string text;
    for (const std::string& line : lines_of(log)) {
        if (!trim(line).empty()) text += line + "\n";
    }
    return text;
}

}  // namespace grader::marks
