#include "course/classroom/traces.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "course/lms/gradebook/student_table.hpp"
#include "store/json.hpp"

namespace grader::classroom {
namespace {

using store::Json;

constexpr std::string_view erased = "(erased)";

std::size_t find_word(const std::string& text, const std::string& word, std::size_t from = 0) {
    const auto is_letter = [&](std::size_t at) {
        return at < text.size() &&
               (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || !is_ascii(text[at]));
    };
    std::size_t at = text.find(word, from);
    while (at != std::string::npos && (is_letter(at - 1) || is_letter(at + word.size())))
        at = text.find(word, at + 1);
    return at;
}

void scrub_sentence(const Traces& traces, std::string& text) {
    for (const std::string& word : traces.words) {
        for (std::size_t at = find_word(text, word); at != std::string::npos;
             at = find_word(text, word, at + erased.size()))
            text.replace(at, word.size(), erased);
    }
}

bool holds_key(const Json& json, const char* field, const std::string& key) {
    return json.contains(field) && json.at(field) == key;
}

/// `field` is the name that the value, or the list that it is in, has in its object. The
/// values of a message go by the name of its list.
void scrub_value(const Traces& traces, Json& json, std::string_view field) {
    const bool is_message = field.ends_with("_messages");
    if (json.is_array()) {
        // A history of marks counts the log's cells, so each keeps its place.
        for (Json& item : json) {
            if (field == "cells" && holds_key(item, "student", traces.key)) item = Json::object();
        }
        std::erase_if(json.get_ref<Json::array_t&>(), [&](const Json& item) {
            if (field.ends_with("students") || field == "handed_in") {
                if (item == traces.key) return true;
            } else if (field == "inputs") {
                return traces.are_in(item.value("path", ""));
            }
            return holds_key(item, "student", traces.key) ||
                   holds_key(item, "submitter", traces.key);
        });
        for (Json& item : json) scrub_value(traces, item, field);
    } else if (json.is_object()) {
        for (const auto& item : json.items())
            scrub_value(traces, item.value(),
                        is_message && item.key() != "id" ? field : item.key());
    } else if (json.is_string() &&
               (is_message || field.ends_with("attention") || field == "notes")) {
        scrub_sentence(traces, json.get_ref<std::string&>());
    }
    // A team's result then names each member's upload.
    if (!holds_key(json, "reason", "ambiguous")) return;
    for (const char* path : {"/message", "/message_args/places"}) {
        if (const Json::json_pointer text(path); json.contains(text))
            scrub_value(traces, json.at(text), "attention");
    }
}

// Each system has the key in another column, and a classmate's score may look like it.
void remove_gradebook_row(lms::Sheet& sheet, const Traces& traces) {
    try {
        const lms::Roster roster = lms::roster_in(sheet);
        const lms::Person* person = roster.with_id(traces.key);
        if (person != nullptr && !traces.other_keys.contains(person->key))
            sheet.rows.erase(sheet.rows.begin() + static_cast<std::ptrdiff_t>(person->row));
    } catch (const InputError&) {  // It has no students.
    }
}

// A roster may have the keys under any heading, and then only the class tells which column it is.
void remove_roster_row(lms::Sheet& sheet, const Traces& traces) {
    std::vector<std::string> keys(traces.other_keys.begin(), traces.other_keys.end());
    keys.push_back(traces.key);
    try {
        const lms::StudentTable table = lms::find_student_table(sheet, keys);
        for (const lms::RosterEntry& entry : table.students) {
            if (entry.student == traces.key)
                sheet.rows.erase(sheet.rows.begin() + static_cast<std::ptrdiff_t>(entry.row));
        }
    } catch (const InputError&) {  // It is no roster.
    }
}

}  // namespace

bool Traces::are_in(const std::string& text) const {
    return std::ranges::any_of(
        words, [&](const std::string& word) { return find_word(text, word) != std::string::npos; });
}

std::string Traces::without_in_json(const std::string& text) const {
    const Json before = Json::parse(text, nullptr, false);
    if (before.is_discarded()) return text;
    Json json = before;
    scrub_value(*this, json, "");
    // A change in the marking page's log quotes what was typed.
    if (json.contains("what") && holds_key(json, "student", key)) {
        json["student"] = "";
        json["what"] = erased;
    }
    if (holds_key(json, "former_key", key)) json["former_key"] = "";
    if (json == before) return text;
    return contains(text, "\n") ? store::dump(json) : store::dump_line(json);
}

std::string Traces::without_in_log(const std::string& text) const {
    std::vector<std::string> lines = split(text, '\n');
    for (std::string& line : lines) {
        // One that a kill cut short was never saved.
        const bool is_theirs = !Json::accept(line) && contains(line, key);
        line = is_theirs ? "" : without_in_json(line);
    }
    return join(lines, "\n");
}

std::string Traces::without_in_sheet(const std::string& bytes) const {
    if (trim(bytes).empty()) return bytes;
    lms::Sheet sheet = lms::parse_sheet(bytes, "", encoding, "student");
    const std::size_t rows = sheet.rows.size();
    std::set<std::size_t> columns;
    std::vector<lms::SheetRow> kept;
    for (const lms::SheetRow& row : sheet.rows) {
        // A spreadsheet may have taken the key for a number, or guarded it as a formula.
        const bool is_theirs = std::ranges::any_of(columns, [&](std::size_t column) {
            const std::string written = lms::bare_key(row.text(column));
            return !other_keys.contains(written) &&
                   lms::loose_id(written) == lms::loose_id(lms::bare_key(key));
        });
        if (!is_theirs) kept.push_back(row);
        if (!columns.empty()) continue;
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            const std::string heading = to_lower(row.text(i));
            if (heading == "student" || heading == "student_a" || heading == "student_b")
                columns.insert(i);
        }
    }
    sheet.rows = std::move(kept);
    if (sheet.rows.size() == rows) remove_gradebook_row(sheet, *this);
    if (sheet.rows.size() == rows) remove_roster_row(sheet, *this);
    return sheet.rows.size() == rows ? bytes : lms::to_bytes(sheet);
}

}  // namespace grader::classroom
