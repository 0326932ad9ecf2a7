// Tests of reading the values that a statement shows.
#include "spec/shown_values.hpp"

#include "spec/function.hpp"
#include "spec/testing.hpp"

namespace grader::spec {
namespace {

Signature shown_signature() {
    return read_signature(yaml::parse("long long f(char c, vector<vector<int>> rows)", ""));
}

TEST(ShownValues, ReadsCallsListsAndNamedValues) {
    for (const char* text : {"f('\"', {{1, -2}, {}});\n", "\"\\\"\", [[1,-2],[]]",
                             "c = '\"', rows = [[1, -2],\n []]", "'\"'\n[[1, -2], []]\n"}) {
        EXPECT_EQ(read_shown_arguments(text, shown_signature()), "\"\\\"\"\n[[1, -2], []]\n")
            << text;
    }
    EXPECT_EQ(read_shown_result("5'000'000'000LL\n", shown_signature()), "5000000000\n");
}

TEST(ShownValues, PassesOverProseAndExpressions) {
    for (const char* text : {"f(c, rows)", "f('a', {{1 + 2}})", "'a', [[1, ...]]", "1 2", "'a",
                             "[[1", "'a', [[1,, 2]]", "'a'], [[1]", "rows = [], c = 'a'", "c ="})
        EXPECT_EQ(read_shown_arguments(text, shown_signature()), std::nullopt) << text;
    for (const char* text : {"", "1,000", "about 3"})
        EXPECT_EQ(read_shown_result(text, shown_signature()), std::nullopt) << text;
}

TEST(ShownValues, RefusesValuesThatDoNotFit) {
    const auto error = [](const char* text) {
        return error_from([&] { read_shown_arguments(text, shown_signature()); });
    };
    EXPECT_THAT(error("f('a')"), testing::HasSubstr("takes 2 arguments, not 1"));
    EXPECT_THAT(error("f('a', {{3000000000}})"), testing::HasSubstr("must be a whole number"));
}

}  // namespace
}  // namespace grader::spec
