// Tests of noticing a value that a YAML comment has cut short.
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "spec/testing.hpp"
#include "spec/yaml/yaml.hpp"

namespace grader::spec::yaml {
namespace {

void read_as_text(const Value& value) {
    if (value.is_scalar()) {
        value.prose();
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
          "Ticket # 12 sold", "YES # 7 is prime", "5 # 3", "color #fff", "3 ###", ". # S",
          "3  #shortest", "Total # of moves: 4", "Treat # as a wall.", "Problem #2", "칸 #1"}) {
        const std::string line = "a: " + value;
        const std::size_t column = value.starts_with("칸") ? 6 : line.find('#') + 1;
        EXPECT_EQ(cuts_in(line), "1:" + std::to_string(column)) << value;
        EXPECT_EQ(cuts_in(line + "\r\nb: 1\r\n"), "1:" + std::to_string(column)) << value;
    }
    EXPECT_EQ(cuts_in("- x #1\n- [y #2\n  , z]\n"), "1:5 2:6");
    EXPECT_EQ(cuts_in("a: &same x #1\nb: *same\n"), "1:12");
}

TEST(YamlComments, LeavesRealCommentsAlone) {
    for (const std::string value :
         {"3  # the shortest", "3 # the shortest", "1 2 # 가장 짧은 길", "3\t# 2",
          "3  # see #12 in the notes", "\"Case #1: 3\" #1", "'#.#'", "C#", "[x, y] #1",
          "3\n#######\nb: 1", "|  # grid\n  #.#\n  ###", "|2\n    #\n  ###", ">\n  a\n  #1"}) {
        EXPECT_EQ(cuts_in("a: " + value + "\n"), "") << value;
    }
}

TEST(YamlComments, WarnsAtALostLine) {
    EXPECT_EQ(cuts_in("a:\n  2 3\n  #.#\n  ###\n"), "3:3");
    EXPECT_EQ(cuts_in("a:\n  2 3\n  # . S\n"), "3:3");
    EXPECT_EQ(cuts_in("a:\n  ###\n  #.#\n  ..#\n"), "2:3");
    EXPECT_EQ(cuts_in("- a: |\n      #\n     ###\n    #####\n  b: 1\n"), "3:6");
}

TEST(YamlComments, OnlyProseAndDataCanHaveBeenCut) {
    const Value list = parse("- small # and dense\n", "f.yaml");
    EXPECT_EQ(list.items().at(0).text(), "small");
    EXPECT_THAT(list.warnings(), testing::IsEmpty());
    EXPECT_EQ(list.items().at(0).data(), "small");
    EXPECT_THAT(list.warnings(), testing::SizeIs(1));
}

}  // namespace
}  // namespace grader::spec::yaml
