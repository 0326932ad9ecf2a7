// Fuzz targets for encodings, escapes, numbers, units and times.
#include "base/text.hpp"

#include <algorithm>
#include <cmath>

#include "base/encoding.hpp"
#include "base/time.hpp"
#include "base/units.hpp"
#include "fuzz/target.hpp"
#include "model/points.hpp"
#include "tools/cluster/shards.hpp"

namespace grader::fuzz {
namespace {

using namespace std::string_literals;

void fuzz_encoding(std::string_view bytes) {
    const DecodedText decoded = decode(bytes);
    REQUIRE(is_utf8(decoded.text));
    if (is_utf8(bytes) && !contains(bytes, "\0"s) && !bytes.starts_with("\xef\xbb\xbf")) {
        REQUIRE(decoded.is_sure() && decoded.text == bytes);
    }
    const std::string data = clean_test_data(bytes);
    REQUIRE(data.empty() || data.ends_with('\n'));
    REQUIRE(!contains(with_lf(decoded.text), "\r"));
    REQUIRE(to_nfc(to_nfc(bytes)) == to_nfc(bytes));
}

const Target encoding_target("encoding", fuzz_encoding,
                             {"\xef\xbb\xbf// 합계 e\u0301\r\n", "\xff\xfe"s + "a\0\r\0\n\0"s,
                              "\xfe\xff\0a\xd8\x3d\xde\x00"s, "i\0n\0t\0 \0x\0;\0"s,
                              "// \xc7\xd5\xb0\xe8\xb8\xa6 \xb1\xb8\xc7\xd1\xb4\xd9\n",
                              "puts(\"Gr\xf6\xdf\x65\");\r", "// 20°C \xe9\n// \x95\x5c\n"});

void fuzz_text(std::string_view text) {
    const std::string shown = printable_line(text);
    REQUIRE(is_utf8(shown) && printable_line(shown) == shown);
    REQUIRE(
        std::ranges::none_of(shown, [](char c) { return is_ascii(c) && (c < ' ' || c > '~'); }));
    REQUIRE(is_printable(shell_quote(text)));
    const std::size_t width = text.size() % 20 + 1;
    REQUIRE(display_width(shorten(shown, width)) <= width && is_utf8(shorten(shown, width)));
    REQUIRE(split_words(join(wrap(text, width), "\n")) == split_words(text));
}

const Target text_target("text", fuzz_text, {"it's 김민수\t\x1b[2J\u202e\xff e\u0301 😀\r\n"});

void fuzz_units(std::string_view text) {
    if (const auto number = parse_number(text)) REQUIRE(std::isfinite(*number));
    if (const auto integer = parse_integer(text)) {
        REQUIRE(parse_number(text) == static_cast<double>(*integer));
    }
    if (const auto points = parse_points(text)) {
        REQUIRE(parse_points(to_string(*points)) == points);
        REQUIRE(std::llround(parse_number(text).value() * 100) == points->hundredths);
    }
    if (const auto duration = parse_duration(text)) REQUIRE(duration->count() >= 0);
    if (const auto size = parse_bytes(text)) REQUIRE(size->count <= INT64_MAX);
    if (contains(text, "/")) {
        const cluster::Shard shard = cluster::parse_shard(std::string(text));
        REQUIRE(shard.index >= 1 && shard.index <= shard.count);
    }
}

const Target units_target("units", fuzz_units,
                          {"-2e3", "+42", "33.33", "1.5s", "500 ms", "1d", "256MiB", "2/8"});

void fuzz_time(std::string_view text) {
    if (const auto wall = parse_spelled_time(text)) {
        REQUIRE(parse_spelled_time(format_time(*wall)) == wall);
    }
    const std::optional<WrittenTime> time = parse_time(text);
    if (!time) return;
    const std::chrono::minutes offset = time->utc_offset.value_or(std::chrono::minutes{});
    const auto again = parse_time(format_time(instant_at(time->wall, offset), offset));
    REQUIRE(again && again->wall == time->wall && again->utc_offset == offset);
}

const Target time_target("time", fuzz_time,
                         {"2026-10-05T23:59:00+09:00", "2028-02-29 00:00Z",
                          "2026-10-05T23:59:59.250-0330", "2026-10-05 11:59 PM",
                          "Monday, 5 October 2026, 11:58 PM", "Oct 5, 2026 1158 PM"});

}  // namespace
}  // namespace grader::fuzz
