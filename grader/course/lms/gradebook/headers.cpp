#include "course/lms/gradebook/headers.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader::lms {

std::string folded_header(std::string_view header) {
    std::string folded = to_lower(to_nfc(header));
    std::erase_if(folded, [](char c) { return is_space(c) || c == '_'; });
    return folded;
}

bool is_one_of(std::string_view header, HeaderNames names) {
    return std::ranges::find(names, folded_header(header)) != names.end();
}

std::optional<std::size_t> column_named(const SheetRow& header, HeaderNames names) {
    for (std::size_t column = 0; column < header.cells.size(); ++column)
        if (is_one_of(header.text(column), names)) return column;
    return std::nullopt;
}

std::optional<std::size_t> full_name_column(const SheetRow& header) {
    return column_named(header, {"name", "fullname", "studentname", "이름", "성명"});
}

bool is_key_header(std::string_view header) {
    return is_one_of(header, {"id",           "student",    "studentid", "studentnumber",
                              "studentno",    "idnumber",   "username",  "user",
                              "userid",       "login",      "loginid",   "netid",
                              "sisuserid",    "sisloginid", "github",    "githubusername",
                              "orgdefinedid", "sid",        "학번",      "아이디"});
}

bool is_email_header(std::string_view header) {
    return is_one_of(header, {"email", "e-mail", "emailaddress"});
}

bool is_identity_header(std::string_view header) {
    return is_key_header(header) || full_name_column({.cells = {std::string(header)}}) ||
           is_email_header(header) || is_one_of(header, {"firstname", "lastname", "surname"});
}

std::string number_after(char mark, std::string_view header) {
    const std::size_t at = header.rfind(mark);
    if (at == std::string_view::npos) return {};
    const std::string_view rest = header.substr(at + 1);
    return std::ranges::all_of(rest, is_digit) ? std::string(rest) : "";
}

BracketedNumber bracketed_number(const std::string& header, std::size_t open) {
    const std::string note = header.substr(open + 1, header.find_first_of(")]", open) - open - 1);
    const std::size_t start = std::min(note.find_first_of("0123456789"), note.size());
    const std::size_t end = std::min(note.find_first_not_of("0123456789.,", start), note.size());
    return {note.substr(0, start), note.substr(start, end - start), note.substr(end)};
}

}  // namespace grader::lms
