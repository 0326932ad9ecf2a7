#include "base/encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <uchardet.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>

#include "base/text.hpp"

namespace grader {
namespace {

// Without a BOM, UTF-16 shows itself by the zero half of the ASCII that files start with.
const char* utf16_flavour(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
    if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
    if (bytes.size() < 4) return nullptr;
    if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return "UTF-16LE";
    if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return "UTF-16BE";
    return nullptr;
}

std::string_view without_bom(std::string_view text) {
    while (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    return text;
}

struct Conversion {
    std::string text;
    bool is_whole = true;
};

// A byte that does not fit becomes U+FFFD. Nullopt if iconv lacks one of the encodings.
std::optional<Conversion> convert(std::string_view bytes, const char* from, const char* to) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    Conversion result{std::string(bytes.size() * 4 + 4, '\0')};
    char* in = const_cast<char*>(bytes.data());
    char* out = result.text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = result.text.size();
    while (iconv(converter, &in, &in_left, &out, &out_left), in_left > 0 && out_left >= 3) {
        result.is_whole = false;
        out = std::copy_n("\ufffd", 3, out);
        out_left -= 3;
        ++in;
        --in_left;
    }
    iconv(converter, nullptr, nullptr, &out, &out_left);  // Some hold back their last letter.
    iconv_close(converter);
    result.text.resize(result.text.size() - out_left);
    return result;
}

// Calls `visit` with each stretch of bytes outside ASCII, and the byte after it.
void for_each_non_ascii_run(std::string_view bytes, const auto& visit) {
    for (auto end = bytes.begin(); end != bytes.end();) {
        const auto start = std::find_if_not(end, bytes.end(), is_ascii);
        end = std::find_if(start, bytes.end(), is_ascii);
        if (start != end) visit(std::string_view(start, end), end == bytes.end() ? ' ' : *end);
    }
}

// One byte pasted from another file must not change the meaning of all the rest.
bool is_utf8_with_stray_bytes(std::string_view bytes) {
    std::int64_t balance = 0;
    for_each_non_ascii_run(bytes, [&](std::string_view run, char /*after*/) {
        balance += is_utf8(run) ? std::ssize(run) : -std::ssize(run);
    });
    return balance > 0;
}

// Whether it is all pairs of bytes, and one is a common Korean syllable or symbol. Two accented
// letters, as in AÇÃO, can look like one, but go on with a letter.
bool looks_korean(std::string_view bytes) {
    bool all_pairs = true;
    bool any_korean = false;
    for_each_non_ascii_run(bytes, [&](std::string_view run, char after) {
        all_pairs &= run.size() % 2 == 0;
        if (run.size() == 2 && to_lower(after) >= 'a' && to_lower(after) <= 'z') return;
        for (std::size_t i = 0; i + 1 < run.size(); i += 2)
            any_korean |= run[i] >= '\xa1' && run[i] <= '\xc8' && run[i + 1] >= '\xa1';
    });
    return all_pairs && any_korean;
}

std::string guess_encoding(std::string_view bytes) {
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                         uchardet_delete);
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    uchardet_data_end(detector.get());
    const std::string guess = uchardet_get_charset(detector.get());
    // uchardet needs about a sentence to know Korean. Test data often has a single word of it.
    const bool is_chinese_or_japanese =
        guess == "GB18030" || guess == "EUC-JP" || guess == "SHIFT_JIS";
    return !is_chinese_or_japanese && looks_korean(bytes) ? "CP949" : guess;
}

// People save Windows's extensions of the standards. Strict Shift-JIS even lacks the backslash.
std::string as_windows_has_it(const std::string& encoding) {
    static const std::map<std::string, std::string> extensions = {
        {"shift_jis", "CP932"}, {"shift-jis", "CP932"},
        {"sjis", "CP932"},      {"euc-kr", "CP949"},
        {"uhc", "CP949"},       {"gb2312", "GB18030"},
        {"", "UTF-8"},          {"iso-8859-1", "WINDOWS-1252"},
        {"ascii", "UTF-8"}};
    const auto found = extensions.find(to_lower(encoding));
    return found == extensions.end() ? encoding : found->second;
}

// Readers tell a binary file by its zero bytes.
std::string escaped_but_for_zeros(std::string_view bytes) {
    std::vector<std::string> pieces = split(bytes, '\0');
    for (std::string& piece : pieces) piece = printable(piece);
    return join(pieces, std::string(1, '\0'));
}

}  // namespace

std::optional<std::string> transcode(std::string_view bytes, const char* from, const char* to) {
    std::optional<Conversion> result = convert(bytes, from, to);
    if (!result || !result->is_whole) return std::nullopt;
    return std::move(result->text);
}

bool is_utf8(std::string_view bytes) {
    return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                              static_cast<utf8proc_ssize_t>(bytes.size()), nullptr, 0,
                              utf8proc_option_t{}) >= 0;
}

bool is_legacy_encoding(const std::string& name) {
    constexpr std::string_view sample = "int a[] = {'\\n'};";
    return !name.empty() && !contains(name, "/") &&
           transcode(sample, as_windows_has_it(name).c_str(), "UTF-8") == sample;
}

DecodedText decode(std::string_view bytes, const std::string& encoding) {
    DecodedText decoded;
    if (const char* flavour = utf16_flavour(bytes)) {
        decoded.encoding = flavour;
    } else if (is_utf8(bytes)) {
        return {std::string(without_bom(bytes))};
    } else if (without_bom(bytes) == bytes && !is_utf8_with_stray_bytes(bytes)) {
        decoded.is_guess = encoding.empty();
        decoded.encoding = as_windows_has_it(decoded.is_guess ? guess_encoding(bytes) : encoding);
    }
    const std::optional<Conversion> result = convert(bytes, decoded.encoding.c_str(), "UTF-8");
    // iconv lets through some UTF-8 that lies beyond Unicode.
    const bool is_text = result && is_utf8(result->text);
    decoded.text = is_text ? std::string(without_bom(result->text)) : escaped_but_for_zeros(bytes);
    decoded.is_damaged = !is_text || !result->is_whole;
    return decoded;
}

std::string decode_text(std::string_view bytes, const std::string& encoding) {
    return decode(bytes, encoding).text;
}

std::string describe_encoding_doubt(std::string_view file, const DecodedText& decoded) {
    if (decoded.is_guess) {
        return fmt::format(
            "{} is not UTF-8, and {}. Name its encoding with `encoding` in the assignment file or "
            "with --encoding, as in `encoding: cp949`, or save it as UTF-8.",
            printable_line(file),
            decoded.encoding == "UTF-8" ? "its encoding could not be guessed"
                                        : "was guessed to be " + decoded.encoding);
    }
    return fmt::format(
        "{} was read as {}, but holds bytes that do not fit that. Check `encoding` or --encoding, "
        "or save it as UTF-8.",
        printable_line(file), decoded.encoding);
}

std::string with_lf(std::string_view text) {
    return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

std::string clean_text(std::string_view bytes, const std::string& encoding) {
    return with_lf(decode_text(bytes, encoding));
}

std::string clean_test_data(std::string_view bytes, const std::string& encoding) {
    std::string text = clean_text(bytes, encoding);
    if (!text.empty() && text.back() != '\n') text += '\n';
    return text;
}

std::string to_nfc(std::string_view text) {
    utf8proc_uint8_t* composed = nullptr;
    const auto size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                     static_cast<utf8proc_ssize_t>(text.size()), &composed,
                     static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    if (size < 0) return std::string(text);
    std::string out(reinterpret_cast<const char*>(composed), static_cast<std::size_t>(size));
    std::free(composed);
    return out;
}

}  // namespace grader
