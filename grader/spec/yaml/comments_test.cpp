// Tests of noticing a value that a YAML comment has cut short.
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "spec/testing.hpp"
#include "spec/yaml/yaml.hpp"

namespace grader::spec::yaml {
namespace {

void read_as_text(const Value& value) {
    if (value.is_scalar()) {
        value.text();
    } else if (value.is_map()) {
        for (const auto& [key, inner] : value.entries()) read_as_text(inner);
    } else {
        for (const Value& item : value.items()) read_as_text(item);
    }
}

// The "line:column" of each warning.
std::string cuts_in(const std::string& text) {
    const Value root = parse(text, "f.yaml");
    read_as_text(root);
    std::vector<std::string> places;
    for (const Diagnostic& warning : root.warnings())
        places.push_back(std::to_string(warning.where.line) + ":" +
                         std::to_string(warning.where.column));
    return join(places, " ");
}

TEST(YamlComments, WarnsAtAHashThatBelongsToTheValue) {
    for (const std::string value :
         {"Case #1: 3", "Case # 1: yes", "3 #.#", "3 # . #", "3  #.#", ". #", "A # b # c",
          "Ticket # 12 sold", "YES # 7 is prime", "5 # 3", "color #fff", "3 ###",
          "Total # of moves: 4", "Treat # as a wall.", "Problem #2", "칸 #1"}) {
        const std::string line = "a: " + value;
        const std::size_t column = value.starts_with("칸") ? 6 : line.find('#') + 1;
        EXPECT_EQ(cuts_in(line), "1:" + std::to_string(column)) << value;
        EXPECT_EQ(cuts_in(line + "\r\nb: 1\r\n"), "1:" + std::to_string(column)) << value;
    }
    EXPECT_EQ(cuts_in("- x #1\n- [y #2\n  , z]\n"), "1:5 2:6");
    EXPECT_EQ(cuts_in("a: &same x #1\nb: *same\n"), "1:12");
}

TEST(YamlComments, LeavesRealCommentsAlone) {
    for (const std::string value : {"3  # the shortest",
                                    "3 # the shortest",
                                    "3 # It is the shortest.",
                                    "3  #shortest",
                                    "3\t# 2",
                                    "3 # 1 + 2",
                                    "3  # see #12 in the notes",
                                    "YES  # 7 is prime",
                                    "large-1.in # from last year",
                                    "3 # 최단 거리",
                                    "3 ## the shortest",
                                    "Is it sorted?  # too vague.",
                                    "\"Case #1: 3\" #1",
                                    "'#.#'",
                                    "C#",
                                    "[x, y] #1",
                                    "3  # long\n      # and longer",
                                    "3\n#######\nb: 1",
                                    "|  # grid\n  #.#\n  ###",
                                    "|2\n    #\n  ###",
                                    "|\n    x\n  # a remark",
                                    "\n  # a remark\n  3"}) {
        EXPECT_EQ(cuts_in("a: " + value + "\n"), "") << value;
    }
}

TEST(YamlComments, TestDataIsNeverTakenForAName) {
    const Value root = parse("- ticket # 12 sold\n", "f.yaml");
    EXPECT_EQ(root.items().at(0).data(), "ticket");
    EXPECT_THAT(root.warnings(), testing::SizeIs(1));
}

TEST(YamlComments, WarnsAtALostLine) {
    EXPECT_EQ(cuts_in("a:\n  2 3\n  #.#\n  ###\n"), "3:3");
    EXPECT_EQ(cuts_in("a:\n  ###\n  #.#\n  ..#\n"), "2:3");
    EXPECT_EQ(cuts_in("- a: |\n      #\n     ###\n    #####\n  b: 1\n"), "3:6");
}

TEST(YamlComments, ANumberCannotHaveBeenCut) {
    const Value root = parse("format: 1 #first\npoints: 10 #2\n", "f.yaml");
    EXPECT_EQ(versioned_fields(root, {"points"}).require("points", "").integer(0, 10), 10);
    EXPECT_THAT(root.warnings(), testing::IsEmpty());
}

TEST(YamlComments, NamesTheHashThatHidesABracket) {
    for (const char* rest : {"", "- {b: 1}\n"}) {
        expect_reported(
            error_from([&] { parse(std::string("- {a: Case #1: 3}\n") + rest, "f.yaml"); }),
            "f.yaml", {rest, "1:12", "hides the closing bracket"});
    }
}

}  // namespace
}  // namespace grader::spec::yaml
