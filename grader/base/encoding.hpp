// Bytes as people save them, to UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// iconv between two encodings; nullopt if the bytes do not fit them.
std::optional<std::string> transcode(std::string_view bytes, const char* from, const char* to);

bool is_utf8(std::string_view bytes);

/// UTF-8 without a BOM, from UTF-8, UTF-16, CP949 or, failing those, Windows-1252.
std::string decode_text(std::string_view bytes);

/// decode_text, with LF for every kind of line end.
std::string clean_text(std::string_view bytes);

/// Test data as a program must see it: no BOM, LF line ends, and a final newline unless empty.
std::string clean_test_data(std::string_view bytes);

/// Composed Unicode, since macOS stores names decomposed. Invalid UTF-8 is returned unchanged.
std::string to_nfc(std::string_view text);

}  // namespace grader
