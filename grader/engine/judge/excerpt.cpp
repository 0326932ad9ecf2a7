#include "engine/judge/excerpt.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::judge {
namespace {

constexpr std::uint64_t bytes_before = 300;
constexpr std::size_t lines_before = 3;
constexpr std::uint64_t bytes_after = 1200;
constexpr std::size_t lines_after = 24;

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

std::size_t lines_up_to(const Descriptor& file, std::uint64_t end) {
    std::size_t lines = 0;
    constexpr std::uint64_t block = kib(64).count;
    for (std::uint64_t at = 0; at < end; at += block) {
        lines += static_cast<std::size_t>(
            std::ranges::count(file.read_at(at, Bytes{std::min(block, end - at)}), '\n'));
    }
    return lines;
}

std::string text_before(const Descriptor& file, std::uint64_t offset) {
    const std::uint64_t length = std::min(offset, bytes_before);
    std::string text = file.read_at(offset - length, Bytes{length});
    while (static_cast<std::size_t>(std::ranges::count(text, '\n')) > lines_before)
        text.erase(0, text.find('\n') + 1);
    for (int i = 0; i < 3 && length < offset && !text.empty() && is_continuation(text[0]); ++i)
        text.erase(0, 1);
    return text;
}

std::string text_after(const Descriptor& file, std::uint64_t offset) {
    std::string text = file.read_at(offset, Bytes{bytes_after + 1});
    std::size_t end = 0;
    for (std::size_t lines = 0;
         end < std::min<std::size_t>(text.size(), bytes_after) && lines < lines_after; ++end) {
        if (text[end] == '\n') ++lines;
    }
    for (int i = 0; i < 3 && end > 0 && end < text.size() && is_continuation(text[end]); ++i) --end;
    return text.substr(0, end);
}

}  // namespace

Excerpt excerpt_from_start(const Descriptor& file) {
    Excerpt excerpt = excerpt_around(file, 0);
    excerpt.mark.reset();
    return excerpt;
}

Excerpt excerpt_around(const Descriptor& file, std::uint64_t offset) {
    for (int i = 0; i < 3 && offset > 0 && is_continuation(file.read_at(offset, Bytes{1})[0]); ++i)
        --offset;
    const std::string before = text_before(file, offset);
    const std::string after = text_after(file, offset);
    const std::uint64_t start = offset - before.size();
    return {.text = printable(before) + printable(after),
            .first_line = lines_up_to(file, start) + 1,
            .cut_before = start > 0,
            .cut_after = offset + after.size() < file.size().count,
            .mark = printable(before).size()};
}

}  // namespace grader::judge
