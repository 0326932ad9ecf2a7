#include "course/lms/gradebook/sheet.hpp"

#include <csv.h>

#include <algorithm>
#include <map>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace grader::lms {
namespace {

constexpr std::string_view utf8_bom = "\xef\xbb\xbf";

enum class Quoting { strict, strict_after_spaces, lenient };

struct ParsedRows {
    std::vector<SheetRow> rows;
    SheetRow open;
    int line = 0;
    bool failed = false;  // In the row that is still open.
};

/// `text` has LF line ends.
ParsedRows parse_rows(std::string_view text, int first_line, char delimiter, Quoting quoting) {
    const auto on_cell = [](void* bytes, std::size_t size, void* state) {
        static_cast<ParsedRows*>(state)->open.cells.push_back(
            size == 0 ? "" : std::string(static_cast<const char*>(bytes), size));
    };
    const auto on_row = [](int, void* state) {
        auto& so_far = *static_cast<ParsedRows*>(state);
        so_far.rows.push_back(std::move(so_far.open));
        so_far.open = {.line = so_far.line + 1};
    };
    csv_parser parser{};
    csv_init(&parser, quoting == Quoting::lenient ? CSV_REPALL_NL
                                                  : CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
    if (quoting == Quoting::strict) csv_set_space_func(&parser, [](unsigned char) { return 0; });

    ParsedRows parsed{.open = {.line = first_line}, .line = first_line};
    for (std::string& line : split_lines(text)) {
        line += '\n';
        parsed.failed =
            csv_parse(&parser, line.data(), line.size(), on_cell, on_row, &parsed) != line.size();
        if (parsed.failed) break;
        ++parsed.line;
    }
    if (!parsed.failed) parsed.failed = csv_fini(&parser, on_cell, on_row, &parsed) != 0;
    csv_free(&parser);
    return parsed;
}

// The one that gives the most rows of one width. Commas lose a tie, as names and numbers hold them.
char likely_delimiter(std::string_view text) {
    char best = ',';
    int most = 0;
    for (const char delimiter : {'\t', ';', ',', '|'}) {
        std::map<std::size_t, int> rows_of_width;
        for (const SheetRow& row : parse_rows(text, 1, delimiter, Quoting::lenient).rows) {
            if (row.cells.size() > 1 && ++rows_of_width[row.cells.size()] > most) {
                most = rows_of_width[row.cells.size()];
                best = delimiter;
            }
        }
    }
    return best;
}

// Counting rows can be misled by one long comment, but a known heading cannot.
std::optional<char> delimiter_beside(std::string_view heading, std::string_view text) {
    for (const std::string& line : split_lines(text)) {
        for (const char delimiter : {',', ';', '\t', '|'}) {
            for (const SheetRow& row : parse_rows(line, 1, delimiter, Quoting::lenient).rows) {
                for (std::size_t i = 0; row.cells.size() > 1 && i < row.cells.size(); ++i) {
                    if (to_lower(row.text(i)) == heading) return delimiter;
                }
            }
        }
    }
    return std::nullopt;
}

std::string written_cell(const std::string& cell, const Sheet& sheet) {
    const std::string special{sheet.delimiter, '"', '\n'};
    if (!sheet.quotes_all && cell.find_first_of(special) == std::string::npos) return cell;
    std::string out(cell.size() * 2 + 2, '\0');
    out.resize(csv_write(out.data(), out.size(), cell.data(), cell.size()));
    return out;
}

}  // namespace

std::string SheetRow::text(std::size_t column) const {
    if (column >= cells.size()) return {};
    return to_nfc(trim(replace_all(replace_all(cells[column], "\u00a0", " "), "\u202f", " ")));
}

void SheetRow::set(std::size_t column, std::string value) {
    if (column >= cells.size()) cells.resize(column + 1);
    cells[column] = std::move(value);
}

std::size_t SheetRow::filled_cells() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(cells, [](const std::string& cell) { return !trim(cell).empty(); }));
}

Sheet parse_sheet(std::string_view bytes, const std::string& file, const std::string& encoding,
                  std::string_view heading) {
    const std::string save_as = "In the spreadsheet program, save it as CSV UTF-8, and give that.";
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0"))
        throw InputError({file}, "this is a workbook (.xlsx, .xls, .ods) or a zip, not CSV",
                         save_as);
    const DecodedText decoded = decode(bytes, encoding);
    if (decoded.text.find('\0') != std::string::npos)
        throw InputError({file}, "this is a binary file, not CSV", save_as);
    // It would be written back without those bytes.
    if (decoded.is_damaged) throw InputError({file}, describe_encoding_doubt("this file", decoded));

    Sheet sheet{.file = file, .line_end = contains(decoded.text, "\r\n") ? "\r\n" : "\n"};
    sheet.encoding = decoded.encoding;
    sheet.has_bom = bytes.starts_with(utf8_bom) || bytes.starts_with("\xff\xfe") ||
                    bytes.starts_with("\xfe\xff");
    std::string text = with_lf(decoded.text);
    const std::string first = replace_all(to_lower(text.substr(0, text.find('\n'))), "\"", "");
    sheet.names_delimiter = first.starts_with("sep=") && first.size() > 4;
    if (sheet.names_delimiter) text.erase(0, text.find('\n')).erase(0, 1);
    if (trim(text).empty())
        throw InputError({file}, "this sheet is empty", "Export or save it again.");
    const std::optional<char> known = sheet.names_delimiter ? first[4]
                                      : heading.empty()     ? std::nullopt
                                                            : delimiter_beside(heading, text);
    sheet.delimiter = known ? *known : likely_delimiter(text);

    const int first_line = sheet.names_delimiter ? 2 : 1;
    ParsedRows parsed = parse_rows(text, first_line, sheet.delimiter, Quoting::strict);
    if (parsed.failed)
        parsed = parse_rows(text, first_line, sheet.delimiter, Quoting::strict_after_spaces);
    if (parsed.failed)
        throw InputError({file, parsed.open.line}, "this row has a stray or unclosed quote",
                         "Put the whole cell in quotes, and double each quote inside it.");
    sheet.rows = std::move(parsed.rows);
    return sheet;
}

std::string to_bytes(const Sheet& sheet) {
    const std::string delimiter(1, sheet.delimiter);
    std::string text = sheet.names_delimiter ? "sep=" + delimiter + sheet.line_end : "";
    for (const SheetRow& row : sheet.rows) {
        std::vector<std::string> cells;
        cells.reserve(row.cells.size());
        for (const std::string& cell : row.cells) cells.push_back(written_cell(cell, sheet));
        text += join(cells, delimiter) + sheet.line_end;
    }
    const std::string marked = std::string(utf8_bom) + text;
    return transcode(sheet.has_bom ? marked : text, "UTF-8", sheet.encoding.c_str())
        .value_or(marked);
}

std::optional<double> sheet_number(std::string_view cell, char decimal_mark) {
    const std::size_t last = cell.find_last_of(".,");
    if (last == std::string_view::npos) return parse_number(cell);
    const char other = cell[last] == '.' ? ',' : '.';
    const bool groups = cell[last] != decimal_mark && cell.size() - last == 4 &&
                        cell.find(other) == std::string_view::npos;
    const char group_mark = groups ? cell[last] : other;
    return parse_number(replace_all(replace_all(cell, {&group_mark, 1}, ""), ",", "."));
}

std::string without_zero_fraction(const std::string& key) {
    const std::size_t mark = key.find_first_of(".,");
    // Three zeros may be a group of thousands.
    const bool zeros = mark != std::string::npos && key.size() - mark <= 3 &&
                       key.find_first_not_of('0', mark + 1) == std::string::npos;
    const std::string whole = key.substr(0, mark);
    return zeros && !whole.empty() && std::ranges::all_of(whole, is_digit) ? whole : key;
}

std::string bare_key(const std::string& key) {
    return without_zero_fraction(key.substr(key.find_first_of("'#") == 0 ? 1 : 0));
}

}  // namespace grader::lms
