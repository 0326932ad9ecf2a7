#include "base/encoding.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace grader {
namespace {

std::string saved_in(const char* encoding, std::string_view text) {
    return transcode(text, "UTF-8", encoding).value();
}

}  // namespace

TEST(Encoding, GivesTheSameTextHoweverItWasSaved) {
    const std::string text = "// 합계\r\nint a;\r";
    for (const char* encoding : {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "CP949"}) {
        EXPECT_EQ(clean_text(transcode(text, "UTF-8", encoding).value()), "// 합계\nint a;\n")
            << encoding;
    }
    EXPECT_EQ(decode_text("\xef\xbb\xbfx"), "x");
    EXPECT_EQ(decode_text("caf\xe9 \x80"), "café €");
    EXPECT_TRUE(
        rc::check([](const std::string& bytes) { RC_ASSERT(is_utf8(decode_text(bytes))); }));
}

TEST(Encoding, EndsTestDataWithANewline) {
    EXPECT_EQ(clean_test_data("1\r\n2"), "1\n2\n");
    EXPECT_EQ(clean_test_data("1\n\n"), "1\n\n");
    EXPECT_EQ(clean_test_data("\xef\xbb\xbf"), "");
}

TEST(Encoding, ComposesNames) {
    EXPECT_EQ(to_nfc("\u1100\u1175\u11b7"), "김");
    EXPECT_EQ(to_nfc("\xff"), "\xff");
}

TEST(Encoding, GuessesLegacyTextAndSaysThatItDid) {
    const std::vector<std::pair<const char*, std::string>> samples = {
        {"WINDOWS-1252", "puts(\"20°C\");"},
        {"WINDOWS-1252", "puts(\"Größe\");"},
        {"WINDOWS-1252", "name,id\nConceição,1\n"},
        {"WINDOWS-1252", "name,id\nCONCEIÇÃO,1\n"},
        {"WINDOWS-1251", "// Привет\n"},
        {"CP949", "puts(\"짝수\");"},
        {"CP949", "puts(\"A학점\");"},
        {"CP949", "puts(\"★★★\");  // 별 찍기"},
        {"CP949", "짝수 → ○ ㅋㅋ 金철수\n"},
        {"CP932", "// 二つの数を読み込んで、その合計を表示する表\nputs(\"\\n\");"},
        {"GBK", "// 计算两个数的和\n"}};
    for (const auto& [encoding, text] : samples) {
        const DecodedText decoded = decode(saved_in(encoding, text));
        EXPECT_EQ(decoded.text, text);
        EXPECT_TRUE(decoded.is_guess) << text;
        EXPECT_FALSE(decoded.is_damaged) << text;
    }
    EXPECT_TRUE(decode("20°C").is_sure());
    EXPECT_TRUE(decode(saved_in("UTF-16", "20°C")).is_sure());
}

TEST(Encoding, AStrayByteLeavesTheRestAsUtf8) {
    const DecodedText decoded = decode("puts(\"20°C\");  // caf\xe9\n");
    EXPECT_EQ(decoded.text, "puts(\"20°C\");  // caf\ufffd\n");
    EXPECT_FALSE(decoded.is_sure());
    EXPECT_EQ(decode_text("\xef\xbb\xbf\xe9\xe9\xe9\xe9 x"), "\ufffd\ufffd\ufffd\ufffd x");
}

TEST(NamedEncoding, IsNoGuessAndLeavesUnicodeAlone) {
    const DecodedText decoded = decode(saved_in("WINDOWS-1250", "Zażółć"), "windows-1250");
    EXPECT_EQ(decoded.text, "Zażółć");
    EXPECT_TRUE(decoded.is_sure());
    EXPECT_EQ(decode_text("짝수", "windows-1250"), "짝수");
    EXPECT_EQ(decode_text(saved_in("UTF-16", "짝수"), "windows-1250"), "짝수");
}

TEST(NamedEncoding, ShiftJisKeepsItsBackslashes) {
    EXPECT_EQ(decode_text(saved_in("CP932", "表\\n~"), "Shift_JIS"), "表\\n~");
}

TEST(NamedEncoding, BytesThatDoNotFitItAreReported) {
    const DecodedText decoded = decode("caf\xe9\n", "cp949");
    EXPECT_EQ(decoded.text, "caf\ufffd\n");
    EXPECT_THAT(describe_encoding_doubt("a.cpp", decoded),
                testing::StartsWith("a.cpp was read as cp949, but"));
}

TEST(Encoding, OnlyOneThatExtendsAsciiCanBeNamed) {
    for (const char* name : {"cp949", "latin1", "Shift_JIS", "utf-8"})
        EXPECT_TRUE(is_legacy_encoding(name)) << name;
    for (const char* name : {"", "korean?", "utf-16", "IBM037", "cp949//IGNORE"})
        EXPECT_FALSE(is_legacy_encoding(name)) << name;
}

}  // namespace grader
