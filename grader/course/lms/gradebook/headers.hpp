// What the headers of any gradebook or roster say about their columns.
#pragma once

#include <initializer_list>

#include "course/lms/gradebook/sheet.hpp"

namespace grader::lms {

using HeaderNames = std::initializer_list<std::string_view>;

/// Lower case, without spaces and underscores: the form in which headers are compared.
std::string folded_header(std::string_view header);
/// `names` are folded.
bool is_one_of(std::string_view header, HeaderNames names);
std::optional<std::size_t> column_named(const SheetRow& header, HeaderNames names);
std::optional<std::size_t> full_name_column(const SheetRow& header);
bool is_key_header(std::string_view header);
bool is_email_header(std::string_view header);
/// Whether a header says that its column identifies or names a student.
bool is_identity_header(std::string_view header);

/// The digits between the last `mark` and the end, as in "HW |5512"; else empty.
std::string number_after(char mark, std::string_view header);

/// The first number in the brackets that open at `open`, with the words around it.
struct BracketedNumber {
    std::string before;
    std::string number;
    std::string after;
};
BracketedNumber bracketed_number(const std::string& header, std::size_t open);

}  // namespace grader::lms
