// Tests of reading the values that a statement shows.
#include "spec/shown_values.hpp"

#include <gmock/gmock.h>

namespace grader::spec {
namespace {

std::optional<std::vector<std::string>> shown_arguments(const char* text) {
    return shown_literals(text, {.name = "f", .parameters = {{.name = "c"}, {.name = "rows"}}});
}

TEST(ShownValues, ReadsCallsListsAndNamedValues) {
    using testing::ElementsAre;
    using testing::Optional;
    for (const char* text : {"f('\"', {{1, -2,}, {}});\n", "\"\\\"\", [[1,-2],[]]",
                             "c = '\"', rows = [[1, -2],\n []]", "'\"'\n[[1, -2], []]\n"})
        EXPECT_THAT(shown_arguments(text), Optional(ElementsAre("\"\\\"\"", "[[1, -2], []]")))
            << text;
    EXPECT_THAT(shown_literals("5'000'000'000LL, 1.50, True\n"),
                Optional(ElementsAre("5000000000", "1.5", "true")));
}

TEST(ShownValues, PassesOverProseAndExpressions) {
    for (const char* text :
         {"f(c, rows)", "f('a', {{1 + 2}})", "'a', [[1, ...]]", "1 2", "'a", "about 3", "[[1",
          "'a', [[1,, 2]]", "'a'], [[1]", "rows = [], c = 'a'", "c ="})
        EXPECT_EQ(shown_arguments(text), std::nullopt) << text;
}

}  // namespace
}  // namespace grader::spec
