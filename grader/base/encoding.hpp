// Bytes as people save them, to UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// iconv between two encodings; nullopt if the bytes do not fit them.
std::optional<std::string> transcode(std::string_view bytes, const char* from, const char* to);

bool is_utf8(std::string_view bytes);

/// Whether iconv reads this encoding, and ASCII is ASCII in it.
bool is_legacy_encoding(const std::string& name);

constexpr std::string_view encoding_examples =
    "Name one such as windows-1252 (Western Europe), cp949 (Korean), shift_jis (Japanese) or gbk "
    "(Chinese). `iconv -l` lists them all.";

struct DecodedText {
    std::string text;                // UTF-8 without a BOM.
    std::string encoding = "UTF-8";  // As iconv names it.
    bool is_guess = false;
    bool is_damaged = false;  // Some bytes did not fit the encoding, and became U+FFFD.

    bool is_sure() const { return !is_guess && !is_damaged; }
};

/// `encoding` is what the user named for text that is not UTF-8 and has no BOM. If it is empty,
/// the encoding of such text is guessed.
DecodedText decode(std::string_view bytes, const std::string& encoding = {});
std::string decode_text(std::string_view bytes, const std::string& encoding = {});

/// For text that is not sure: how `file` was read, and the setting that settles it.
std::string describe_encoding_doubt(std::string_view file, const DecodedText& decoded);

/// With LF for every kind of line end.
std::string with_lf(std::string_view text);

/// decode_text, then with_lf.
std::string clean_text(std::string_view bytes, const std::string& encoding = {});

/// Test data as a program must see it: no BOM, LF line ends, and a final newline unless empty.
std::string clean_test_data(std::string_view bytes, const std::string& encoding = {});

/// Composed Unicode, since macOS stores names decomposed. Invalid UTF-8 is returned unchanged.
std::string to_nfc(std::string_view text);

}  // namespace grader
