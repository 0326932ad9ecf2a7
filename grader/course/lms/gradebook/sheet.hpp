// A spreadsheet saved as text, with what it takes to write it back the same way.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.hpp"

namespace grader::lms {

struct SheetRow {
    int line = 0;  // Where it starts.
    std::vector<std::string> cells;

    /// Trimmed and in NFC; empty past the row's end.
    std::string text(std::size_t column) const;
    void set(std::size_t column, std::string value);
    std::size_t filled_cells() const;
};

struct Sheet {
    std::string file;
    std::vector<SheetRow> rows;
    char delimiter = ',';
    bool names_delimiter = false;  // In a first line such as `sep=;`.
    bool quotes_all = false;
    std::string line_end = "\n";
    std::string encoding = "UTF-8";  // As iconv names it.
    bool has_bom = false;

    Location at(std::size_t row) const { return {file, rows[row].line}; }
};

/// Throws InputError for a workbook, an empty file or a misplaced quote. A `heading` that the
/// header must have, in lower case, settles the delimiter.
Sheet parse_sheet(std::string_view bytes, const std::string& file, const std::string& encoding,
                  std::string_view heading = {});

/// In the sheet's encoding, or in UTF-8 with a BOM if a new cell does not fit that.
std::string to_bytes(const Sheet& sheet);

/// "7.5", "7,5", "1,000.00" or "1.000,00". `decimal_mark` settles only the likes of "1,000".
std::optional<double> sheet_number(std::string_view cell, char decimal_mark = '.');

/// "4021" for what a spreadsheet turned into "4021.0"; anything else is unchanged.
std::string without_zero_fraction(const std::string& key);
/// The same, and without the ' or # that a spreadsheet or Brightspace puts before an id.
std::string bare_key(const std::string& key);

}  // namespace grader::lms
