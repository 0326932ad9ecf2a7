// Tests of reading archives, sound and damaged.
#include "course/intake/archive.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/errors.hpp"
#include "course/intake/testing.hpp"

namespace grader::intake {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// "name=content" for each entry, or the error alone.
std::vector<std::string> unpacked(const std::string& bytes, ArchiveLimits limits = {}) {
    std::vector<std::string> found;
    try {
        ArchiveReader reader(Descriptor::in_memory(bytes), "class.zip", limits);
        while (const auto entry = reader.next()) {
            std::string content;
            reader.stream([&](std::string_view piece) { content += piece; });
            const bool link = entry->kind == ArchiveEntry::Kind::symbolic_link;
            found.push_back((entry->escapes ? "!" : "") + entry->name +
                            (link ? "->" + entry->target : "=" + content));
        }
    } catch (const InputError& error) {
        return {error.what()};
    }
    return found;
}

TEST(Archive, ReadsEveryFormat) {
    for (const char* ending : {".zip", ".tar", ".tar.gz", ".tar.bz2", ".tar.xz"}) {
        const std::string bytes =
            packed(ending, {{"./a//b.cpp", "one"}, {"empty", ""}, {"c", "", "a/b.cpp"}});
        EXPECT_THAT(unpacked(bytes), ElementsAre("a/b.cpp=one", "empty=", "c->a/b.cpp")) << ending;
        EXPECT_THAT(unpacked(packed(ending, {})), ElementsAre()) << ending;
    }
}

TEST(Archive, DecodesNamesInAnyLocale) {
    for (const char* ending : {".zip", ".tar"}) {
        const std::string bytes =
            packed(ending, {{"김/a", "1"}, {"\xb1\xe8\\b", "2"}, {"\u1100\u1175\u11b7/c", "3"}});
        EXPECT_THAT(unpacked(bytes), ElementsAre("김/a=1", "김/b=2", "김/c=3")) << ending;
    }
    std::string marked = packed(".zip", {{"김", "1"}});
    marked[7] |= 8;  // The flag for UTF-8 names, in both of the entry's headers.
    marked[marked.find("PK\1\2") + 9] |= 8;
    EXPECT_THAT(unpacked(marked), ElementsAre("김=1"));
}

TEST(Archive, MarksNamesThatEscape) {
    EXPECT_THAT(unpacked(packed(".zip", {{"../a"}, {"/b"}, {"c\\..\\..\\d"}, {"C:\\e"}, {"f..g"}})),
                ElementsAre("!../a=", "!/b=", "!c/../../d=", "!C:/e=", "f..g="));
}

TEST(Archive, NeverTakesAPartForTheWhole) {
    for (const char* ending : {".zip", ".tar", ".tar.gz", ".tar.bz2", ".tar.xz"}) {
        const std::string bytes = packed(ending, {{"a", "one"}, {"b", std::string(600, 'x')}});
        const std::vector<std::string> whole = unpacked(bytes);
        for (std::size_t size = 0; size < bytes.size(); size += 8) {
            const std::vector<std::string> part = unpacked(bytes.substr(0, size));
            if (part == whole) continue;  // Only padding was lost.
            ASSERT_THAT(part, ElementsAre(HasSubstr("cut off"))) << ending << " at " << size;
        }
    }
}

TEST(Archive, RefusesChangedAndEncryptedContent) {
    std::string bytes = packed(".zip", {{"a", "content"}}, "zip:compression=store");
    bytes[bytes.find("content")] = 'C';
    EXPECT_THAT(unpacked(bytes), ElementsAre(HasSubstr("damaged")));
    EXPECT_THAT(unpacked(packed(".zip", {{"a", "one"}}, "zip:encryption=traditional")),
                ElementsAre(HasSubstr("protected by a password")));
}

TEST(Archive, KeepsToItsLimits) {
    for (const char* ending : {".zip", ".tar.gz"}) {
        const std::string bytes = packed(ending, {{"a", std::string(1024, 'x')}, {"b", "y"}});
        EXPECT_THAT(unpacked(bytes, {.entries = 1}), ElementsAre(HasSubstr("more than 1 entries")));
        EXPECT_THAT(unpacked(bytes, {.unpacked = kib(1)}), ElementsAre(HasSubstr("than 1 KiB")));
        ArchiveReader reader(Descriptor::in_memory(bytes), "class.zip");
        reader.next();
        EXPECT_EQ(reader.next().value().name, "b");
    }
}

}  // namespace
}  // namespace grader::intake
