#include "languages/cpp/build/link_set.hpp"

#include <gmock/gmock.h>

namespace grader::cpp {
namespace {

/// The first is the entry, and nothing decides a tie.
LinkSet link_set_of(const std::vector<Symbols>& objects) {
    std::map<std::size_t, const Symbols*> helpers;
    for (std::size_t i = 1; i < objects.size(); ++i) helpers[i] = &objects[i];
    return {0, objects[0], helpers, std::identity()};
}

}  // namespace

TEST(LinkSet, TakesWhatIsNeededInTheOrderOfNeed) {
    const std::vector<Symbols> objects = {{.strong = {"main"}, .needed = {"f", "printf", "_ZSt1x"}},
                                          {.strong = {"stray"}, .weak = {"_ZSt1x"}},
                                          {.weak = {"instantiated"}},
                                          {.strong = {"f"}, .needed = {"instantiated"}}};
    EXPECT_THAT(link_set_of(objects).units(), testing::ElementsAre(0, 3, 2));
}

TEST(LinkSet, TwoHelpersThatCouldServeAreRivalsUntilAnotherNeedSettlesIt) {
    std::vector<Symbols> objects = {
        {.strong = {"main"}, .needed = {"f"}}, {.strong = {"f"}}, {.strong = {"f", "g"}}};
    EXPECT_THAT(link_set_of(objects).rivals(), testing::ElementsAre(1, 2));
    objects[0].needed.insert("g");
    EXPECT_THAT(link_set_of(objects).rivals(), testing::IsEmpty());
    EXPECT_THAT(link_set_of(objects).units(), testing::ElementsAre(0, 2));
}

TEST(LinkSet, NeverDefinesAnythingTwice) {
    const std::vector<Symbols> objects = {{.strong = {"main", "table"}, .needed = {"f"}},
                                          {.strong = {"f", "table"}},
                                          {.needed = {"table"}}};
    LinkSet set = link_set_of(objects);
    set.offer(1);
    set.offer(2);
    EXPECT_THAT(set.units(), testing::ElementsAre(0, 2));
}

}  // namespace grader::cpp
