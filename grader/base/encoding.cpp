#include "base/encoding.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <cstdint>
#include <cstdlib>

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

}  // namespace

std::optional<std::string> transcode(std::string_view bytes, const char* from, const char* to) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string in(bytes);
    std::string out(bytes.size() * 4 + 4, '\0');
    char* in_at = in.data();
    char* out_at = out.data();
    std::size_t in_left = in.size();
    std::size_t out_left = out.size();
    iconv(converter, &in_at, &in_left, &out_at, &out_left);
    iconv_close(converter);
    if (in_left > 0) return std::nullopt;
    out.resize(out.size() - out_left);
    return out;
}

bool is_utf8(std::string_view bytes) {
    return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                              static_cast<utf8proc_ssize_t>(bytes.size()), nullptr, 0,
                              utf8proc_option_t{}) >= 0;
}

std::string decode_text(std::string_view bytes) {
    if (const char* flavour = utf16_flavour(bytes)) {
        if (auto text = transcode(bytes, flavour, "UTF-8")) return std::string(without_bom(*text));
    }
    bytes = without_bom(bytes);
    if (is_utf8(bytes)) return std::string(bytes);
    for (const char* encoding : {"CP949", "WINDOWS-1252", "ISO-8859-1"}) {
        if (auto text = transcode(bytes, encoding, "UTF-8")) return *text;
    }
    return std::string(bytes);
}

std::string clean_text(std::string_view bytes) {
    return replace_all(replace_all(decode_text(bytes), "\r\n", "\n"), "\r", "\n");
}

std::string clean_test_data(std::string_view bytes) {
    std::string text = clean_text(bytes);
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
