#include "course/intake/collect/source_text.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/verbose.hpp"
#include "engine/language/language.hpp"

namespace grader::intake {
namespace {

// In Shift-JIS, GBK and Big5 a character can end in the byte of a backslash. Read in the wrong
// encoding, one that ends a comment would make a comment of the next line too.
void drop_false_continuations(std::string& text) {
    for (std::size_t at = 0; (at = text.find("\\\n", at + 1)) != std::string::npos;) {
        if (!is_ascii(text[at - 1])) text.erase(at, 1);
    }
}

std::string reason_for_encoding(const DecodedText& decoded, const std::string& encoding) {
    if (decoded.is_guess && decoded.encoding == "UTF-8")
        return "no other encoding could be guessed";
    if (decoded.is_guess)
        return "it is not UTF-8, no encoding was named, and that is the best guess";
    if (decoded.encoding.starts_with("UTF-16"))
        return "its byte order mark or its zero bytes show that";
    if (decoded.encoding != "UTF-8")
        return "it is not UTF-8, and `encoding` or --encoding names " + encoding;
    return decoded.is_damaged ? "it looks like UTF-8 but for some stray bytes"
                              : "all of it is valid UTF-8";
}

}  // namespace

std::string describe_encoding_choice(const std::string& file, const DecodedText& decoded,
                                     const std::string& encoding) {
    return fmt::format("{} is read as {}, because {}.", file, decoded.encoding,
                       reason_for_encoding(decoded, encoding));
}

SourceReading read_source(const FileNode& file, const std::string& name) {
    if (file.size > largest_source) {
        return {{name},
                Message("files.source_too_large", {{"file", printable_line(name)},
                                                   {"size", to_string(file.size)},
                                                   {"limit", to_string(largest_source)}})};
    }
    std::string bytes = read_node(file, largest_source);
    const DecodedText decoded = decode(bytes, file.encoding);
    std::string text = with_lf(decoded.text);
    // DOS editors end a file with Ctrl-Z, and some pad it with zero bytes.
    const std::size_t length = text.find_last_not_of(std::string_view("\x1a\0", 2)) + 1;
    if (length > 0) text.resize(length);
    if (text.find('\0') != std::string::npos || text.starts_with("%PDF-")) {
        return {{name},
                Message("files.binary", {{"file", printable_line(name)},
                                         {"language", languages_of({{name}})[0]->title}})};
    }
    log_choice(describe_encoding_choice(name, decoded, file.encoding));
    if (!decoded.is_sure()) drop_false_continuations(text);
    if (bytes == text) bytes.clear();
    return {{name, std::move(text), false, encoding_doubt_about(printable_line(name), decoded),
             std::move(bytes)}};
}

}  // namespace grader::intake
