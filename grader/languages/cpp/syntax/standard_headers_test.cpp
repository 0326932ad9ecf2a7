#include "languages/cpp/syntax/standard_headers.hpp"

#include <gmock/gmock.h>

namespace grader::cpp {

TEST(Includes, CommentsDoNotEndTheListButAllElseDoes) {
    EXPECT_EQ(leading_includes("// a\n#include <vector> // b\n/* c */ # include<queue>\n"),
              (HeaderSet{"queue", "vector"}));
    for (const std::string ender : {"#define int long", "#pragma GCC optimize(3)", "int x;",
                                    "#include \"a.h\"", "#include <windows.h>", "#if 0"}) {
        EXPECT_EQ(leading_includes("#include <vector>\n" + ender + "\n#include <queue>\n"),
                  HeaderSet{"vector"})
            << ender;
    }
}

TEST(Includes, WhatIsMeantForVisualStudioDoesNotEndTheList) {
    EXPECT_EQ(leading_includes("#define _CRT_SECURE_NO_WARNINGS\n#include <vector>\n"
                               "#pragma warning(disable:4996)\n#include <queue>\n"),
              (HeaderSet{"queue", "vector"}));
}

TEST(Includes, AnOfferNeverAddsAHeader) {
    const std::vector<HeaderSet> offers = {
        {"bits/stdc++.h"}, {"iostream", "map"}, {"iostream"}, {"queue"}};
    EXPECT_EQ(*best_offer(offers, {"iostream", "queue"}), HeaderSet{"iostream"});
    EXPECT_EQ(best_offer(offers, {"map", "vector"}), nullptr);
}

TEST(Includes, OnlyWhatManyFilesShareIsPlanned) {
    std::vector<HeaderSet> files = {{"bits/stdc++.h"}};
    for (const char* own : {"map", "set", "cstdio", "stack", "list", "cmath"})
        files.push_back({"iostream", "queue", own});
    EXPECT_THAT(plan_headers({}, files), testing::ElementsAre(HeaderSet{"iostream", "queue"}));
    EXPECT_THAT(plan_headers({{"iostream", "queue"}}, files), testing::IsEmpty());
}

}  // namespace grader::cpp
