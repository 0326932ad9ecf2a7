// Tests of laying out a table as text.
#include "render/text/table.hpp"

#include <gtest/gtest.h>

namespace grader::render {

TEST(Table, KoreanTakesTwoColumnsAndEscapesStayText) {
    EXPECT_EQ(render_table({{"김", "7"}, {"\x1b[2J", "100"}}, {1}),
              "김         7\n\\x1b[2J  100\n");
}

TEST(Table, CsvQuotesAndNeverHoldsAFormula) {
    EXPECT_EQ(render_csv({{"=1+1", " @x", "-5", "a,\"b\"", "x\ny"}}),
              "'=1+1,' @x,-5,\"a,\"\"b\"\"\",x\\ny\n");
}

}  // namespace grader::render
