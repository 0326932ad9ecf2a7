// Tests of reading YAML, and of the places in its errors.
#include "spec/yaml/yaml.hpp"

#include <rapidcheck.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "spec/testing.hpp"

namespace grader::spec::yaml {
namespace {

// The tree on one line, with scalars in angle brackets and nothing as "_".
std::string outline(const TreeNode& tree) {
    if (tree.kind == TreeNode::Kind::nothing) return "_";
    if (tree.kind == TreeNode::Kind::scalar) return "<" + tree.text + ">";
    std::vector<std::string> parts;
    for (const NodePointer& item : tree.items) parts.push_back(outline(*item));
    for (const auto& [key, value] : tree.entries)
        parts.push_back(key->text + "=" + outline(*value));
    return (tree.kind == TreeNode::Kind::list ? "[" : "{") + join(parts, " ") + ")";
}

std::string outline_of(const std::string& text) {
    return outline(*parse_tree(text, "f.yaml"));
}

void expect_refused(const std::vector<Mistake>& mistakes) {
    for (const Mistake& mistake : mistakes) {
        expect_reported(error_from([&] { parse(mistake.text, "f.yaml"); }), "f.yaml", mistake);
    }
}

std::string double_quoted(const std::string& text) {
    const std::string escaped = replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"");
    return '"' + replace_all(escaped, "\n", "\\n") + '"';
}

rc::Gen<std::string> text_of(const std::vector<std::string>& pieces) {
    return rc::gen::map(rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)),
                        [](const auto& parts) { return join(parts, ""); });
}

TEST(Yaml, KeepsScalarsAsTyped) {
    EXPECT_EQ(outline_of("[010, no, null, Null, NULL, ~, 1e3, 0x10, &a null, *a, '']"),
              "[<010> <no> <null> <Null> <NULL> <~> <1e3> <0x10> <null> <null> <>)");
    EXPECT_EQ(outline_of("a: null\nb:\n  null\nc:\n- null\nnull: {d:\n ~}"),
              "{a=<null> b=<null> c=[<null>) null={d=<~>))");
}

TEST(Yaml, TellsAMissingValueFromTheKeyAfterIt) {
    EXPECT_EQ(outline_of("a:\nnull:\n-\nnullable: {b, c: }"), "{a=_ null=[_) nullable={b=_ c=_))");
    const Fields fields(parse("a:\n\nb:\n  -\n  - x\n", "f.yaml"), {"a", "b"});
    EXPECT_THAT(error_from([&] { fields.require("a", "").text(); }),
                testing::StartsWith("f.yaml:1:1: error: `a` must be text, but is empty"));
    EXPECT_THAT(error_from([&] { fields.require("b", "").items()[0].text(); }),
                testing::StartsWith("f.yaml:4:3: error: an item of `b` must be text"));
}

TEST(Yaml, MergesMapsWithOwnKeysFirst) {
    EXPECT_EQ(outline_of("- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- {<<: [*a, *b], x: 3}"),
              "[{x=<1> y=<1>) {y=<2> z=<2>) {x=<3> y=<1> z=<2>))");
    EXPECT_EQ(outline_of("'<<': 1"), "{<<=<1>)");
}

TEST(Yaml, AcceptsQuotesThatReallyGoOn) {
    EXPECT_EQ(outline_of("- a: \"x\n    y\"\n  b:\n    'it''s\n\n    z'\n- \"p\n  q\""),
              "[{a=<x y> b=<it's\nz>) <p q>)");
    EXPECT_EQ(outline_of("---\na: |\n  \"x\nb: it's # \"\n...\n"), "{a=<\"x\n> b=<it's>)");
}

TEST(Yaml, BlamesTheQuoteThatIsNotClosed) {
    expect_refused({
        {"a: \"x\nb: 1\n", "1:4", "not closed"},
        {"a: 'x\nb: 1\n", "1:4", "not closed"},
        {"a: \"x", "1:4", "not closed"},
        {"a: \"x\\\"\nb: 1\n", "1:4", "not closed"},
        {"a: &n \"x\nb: 1\n", "1:7", "not closed"},
        {"a: \"x\nb: y\"\n", "1:4", "not closed"},
        {"a: \"x\nb: \"y\"\n", "1:4", "not closed"},
        {"- a: \"x\n  b: \"y\"\n", "1:6", "not closed"},
        {"- {a: \"x}\n- {a: \"y\"}\n", "1:7", "not closed"},
        {"- {a: \"x, b: \"5\"}\n- {a: \"y\"}\n", "1:7", "not closed"},
        {"a: \"x\nb:\n  c: \"y\"\n", "1:4", "not closed"},
    });
}

TEST(Yaml, RefusesWhatTheParserWouldLetThrough) {
    expect_refused({
        {"a: 1\nb: 2\na: 3\n", "3:1", "duplicate key `a`; it is already set on line 1"},
        {"{가나: 1, 가나: 2}", "1:9", "duplicate key"},
        {"a: 1\n---\nb: 2\n", "2:1", "second YAML document"},
        {"[a]\n,", "2:1", "not valid YAML"},
        {"a: &x [1, *x]", "1:11", "inside the value"},
        {"a: {<<: 1}", "1:5", "only maps"},
        {"a: !x y", "1:4", "tag"},
        {"[a]: 1", "1:1", "key"},
        {std::string("abc: x\0y", 8), "1:7", "control character \\x00"},
    });
}

TEST(Yaml, LocatesSyntaxErrors) {
    expect_refused({
        {"a:\n\tb: 1\n", "2:1", "tab"},
        {"a: 1\nhint: x: y\n", "2:8", "needs quotes"},
        {"a: 1\nb:\u00a0x\nc: 2\n", "2:3", "no-break space"},
        {"```yaml\na: 1\n```\n", "1:1", "not valid YAML"},
        {"a: *nowhere\n", "1:4", "anchor"},
        {"- {a: Case #1: 3}\n- {b: 1}\n", "1:12", "hides the closing bracket"},
        {"a: [1, 2\nb: 3\n", "1:4", "bracket is not closed"},
        {"a:\n- {b: 1\n- {b: 2}\n", "2:3", "bracket is not closed"},
    });
}

TEST(Yaml, StopsAtItsLimits) {
    const auto nested = [](std::size_t depth, const std::string& inner) {
        return std::string(depth, '[') + inner + std::string(depth, ']');
    };
    std::string doubling = "- &a0 x\n";
    for (int i = 1; i < 30; ++i) {
        const std::string last = "*a" + std::to_string(i - 1);
        doubling += "- &a" + std::to_string(i) + " [" + join({last, last}, ", ") + "]\n";
    }
    const std::string long_text = "- &a " + std::string(kib(128).count, 'x') + "\n";
    EXPECT_NO_THROW(parse(nested(deepest_nesting, ""), "f.yaml"));
    expect_refused({
        {nested(5000, ""), "1:33", "more than 32 deep"},
        {"- &a " + nested(20, "") + "\n- " + nested(20, "*a"), "2:23", "more than 32 deep"},
        {doubling, "20:15", "larger than 64 MiB"},
        {long_text + join(std::vector<std::string>(600, "- *a"), "\n"), "512:3", "64 MiB"},
        {std::string(largest_file.count + 1, '#'), "1:1", "larger than 2 MiB"},
    });
}

TEST(YamlProperty, QuotedTextSurvivesEveryWayOfSaving) {
    EXPECT_TRUE(rc::check([] {
        const std::string text =
            *text_of({"a", "0", " ", "\n", "\"", "'", "\\", "#", ": ", "[", "*", "한", "null"});
        const std::string file = "first: 1\nkey: " + double_quoted(text) + "\n";
        const std::string crlf = replace_all(file, "\n", "\r\n");
        for (const std::string& saved :
             {file, crlf, "\xef\xbb\xbf" + crlf, transcode(crlf, "UTF-8", "UTF-16").value(),
              transcode(file, "UTF-8", "UTF-16BE").value()}) {
            const Value value = Fields(parse(saved, "f.yaml"), {"first", "key"}).require("key", "");
            RC_ASSERT(value.text() == text);
            RC_ASSERT(value.where().line == 2 && value.where().column == 6);
        }
    }));
}

TEST(YamlProperty, ALostClosingQuoteIsBlamedOnItsLine) {
    EXPECT_TRUE(rc::check([] {
        const int count = *rc::gen::inRange(1, 8);
        const int broken = *rc::gen::inRange(0, count);
        const bool braces = *rc::gen::arbitrary<bool>();
        std::string file;
        for (int i = 0; i < count; ++i) {
            const std::string value = '"' + *text_of({"a", "1", " "}) + (i == broken ? "" : "\"");
            const std::string pair = "k" + std::to_string(i) + ": " + value;
            file += (braces ? "- {" + pair + "}" : pair) + "\n";
        }
        const std::string place = std::to_string(broken + 1) + (braces ? ":8" : ":5");
        RC_ASSERT(error_from([&] {
                      parse(file, "f");
                  }).starts_with("f:" + place + ": error: this quote is not closed"));
    }));
}

TEST(YamlProperty, AnyTextIsReadOrRefusedWithAPlaceInIt) {
    EXPECT_TRUE(rc::check([] {
        const std::string text = *text_of({"a",   "null", ": ", "\n", "\n  ", "- ", "[",   "]", "{",
                                           "}",   ",",    "\"", "'",  "&a ",  "*a", "<<",  "|", "#",
                                           "---", "? ",   "\t", "%",  "!",    "\\", "\xff"});
        // Most texts fail early, so each tail is tried too.
        for (std::size_t start = 0; start < text.size(); ++start) {
            try {
                parse(text.substr(start), "f");
            } catch (const InputError& error) {
                const Diagnostic& first = error.diagnostics().front();
                RC_ASSERT(first.where.line >= 1 && first.where.column >= 1);
                RC_ASSERT(first.where.line <= std::ranges::count(text, '\n') + 1);
                RC_ASSERT(!first.remedy.empty());
            }
        }
    }));
}

}  // namespace
}  // namespace grader::spec::yaml
