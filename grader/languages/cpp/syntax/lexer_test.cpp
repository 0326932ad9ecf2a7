#include "languages/cpp/syntax/lexer.hpp"

#include <gmock/gmock.h>

namespace grader::cpp {

TEST(Lexer, OnlyAPlainDefinitionCounts) {
    for (const char* text :
         {"// int main() {}", "int main();", "#ifdef TEST\nint main() {}\n#endif",
          "auto s = R\"(int main() {})\";", "struct A { int main() {} };"}) {
        EXPECT_FALSE(defines_function(text, "main")) << text;
    }
    EXPECT_TRUE(defines_function("signed main(void) { }", "main"));
}

}  // namespace grader::cpp
