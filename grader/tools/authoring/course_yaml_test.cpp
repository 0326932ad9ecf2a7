// Tests of the YAML that `import` and `pack` write.
#include "tools/authoring/course_yaml.hpp"

#include <gtest/gtest.h>

#include "spec/yaml/yaml.hpp"

namespace grader::authoring {
namespace {

TEST(CourseYaml, AUsersTextReadsBackTheSame) {
    const std::vector<std::string> texts = {"",
                                            "null",
                                            "010",
                                            "no",
                                            "...",
                                            "a.b",
                                            "a:",
                                            "a:b",
                                            "-",
                                            "1-2/c",
                                            "Case #1: 3\n",
                                            " a, [b] ",
                                            "“c”",
                                            "\"\\'",
                                            "*d",
                                            "\t\r\x01\x7f",
                                            "\u0085\u00a0\u2028\ufeff",
                                            "합계 😀",
                                            std::string(1, '\0')};
    const std::string file = yaml_file({{"args", texts}, {"absent", nullptr}});
    const spec::yaml::Value root = spec::yaml::parse(file, "a.yaml");
    std::vector<std::string> read;
    for (const auto& item : root.entries().at(1).second.items()) read.push_back(item.data());
    EXPECT_EQ(root.entries().size(), 2U);
    EXPECT_EQ(read, texts) << file;
    EXPECT_TRUE(root.warnings().empty());
    EXPECT_EQ(yaml_file({{"args", std::vector{"True", "no", "010", "none"}}}),
              "format: 1\nargs: [\"True\", \"no\", \"010\", none]\n");
}

}  // namespace
}  // namespace grader::authoring
