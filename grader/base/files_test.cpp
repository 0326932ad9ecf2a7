#include "base/files.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <cerrno>

#include "base/errors.hpp"
#include "base/hash.hpp"

namespace grader {
namespace {

TEST(Files, AnAtomicWriteLeavesNoDraft) {
    const ScratchFolder scratch;
    const fs::path file = scratch.path() / "new/result";
    write_atomically(file, "a long first version");
    write_atomically(file, "second");
    EXPECT_EQ(read_file(file), "second");
    EXPECT_THAT(list_folder(file.parent_path()), testing::ElementsAre(file));
    EXPECT_THROW(write_atomically(file.parent_path(), "onto a folder"), Fault);
    EXPECT_THAT(list_folder(scratch.path()), testing::ElementsAre(file.parent_path()));
}

TEST(Files, OpensOnlyRegularFiles) {
    const ScratchFolder scratch;
    ASSERT_EQ(mkfifo((scratch.path() / "pipe").c_str(), 0600), 0);
    for (const char* name : {"pipe", ".", "missing"}) {
        EXPECT_THROW(read_file(scratch.path() / name), Fault) << name;
    }
}

TEST(Files, LinkingOverAnEarlierLinkHarmsNeitherSource) {
    const ScratchFolder scratch;
    const fs::path target = scratch.path() / "new/target";
    for (const char* name : {"a", "b"}) write_file(scratch.path() / name, name);
    for (const char* name : {"a", "a", "b", "a", "b"}) {
        link_or_copy(scratch.path() / name, target);
        EXPECT_EQ(read_file(target), name);
    }
    link_or_copy(scratch.path() / "a", scratch.path() / "c");
    link_or_copy(scratch.path() / "a", scratch.path() / "c");
    link_or_copy(scratch.path() / "b", scratch.path() / "c");
    link_or_copy(scratch.path() / "a", scratch.path() / "a");
    EXPECT_EQ(read_file(scratch.path() / "a"), "a");
    EXPECT_EQ(read_file(scratch.path() / "b"), "b");
}

TEST(Files, AScratchFolderGoesButNotWhatItLinksTo) {
    const ScratchFolder outer;
    write_file(outer.path() / "kept/file", "x");
    {
        const ScratchFolder inner(outer.path());
        write_file(inner.path() / "locked/file", "x");
        fs::create_directory_symlink(outer.path() / "kept", inner.path() / "link");
        fs::permissions(inner.path() / "locked", fs::perms::none);
    }
    EXPECT_THAT(list_folder(outer.path()), testing::ElementsAre(outer.path() / "kept"));
    EXPECT_EQ(read_file(outer.path() / "kept/file"), "x");
}

TEST(Files, JudgesContainmentByWholeNames) {
    EXPECT_TRUE(is_within("/a/b", "/a/b/"));
    EXPECT_TRUE(is_within("/a/b/../b/..c", "/a/b"));
    EXPECT_FALSE(is_within("/a/bc", "/a/b"));
    EXPECT_FALSE(is_within("/a/b/..", "/a/b"));
    EXPECT_FALSE(is_within("b", "/a"));
}

TEST(Descriptor, ReadsAnyPart) {
    const Descriptor file = Descriptor::in_memory("abcdef");
    EXPECT_EQ(file.read_at(1, Bytes{2}), "bc");
    EXPECT_EQ(file.read_at(4, kib(1)), "ef");
    EXPECT_EQ(file.read_at(9, kib(1)), "");
}

TEST(Hash, IsBlake2bOfTheContentAlone) {
    EXPECT_EQ(hash_of("abc"), "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319");
    const std::string text = std::string(kib(200).count, 'x') + "y";
    EXPECT_EQ(hash_of(Descriptor::in_memory(text)), hash_of(text));
    EXPECT_NE(hash_of_parts({"a", "bc"}), hash_of_parts({"ab", "c"}));
}

TEST(Errors, NameThePlaceAndKeepItHarmless) {
    EXPECT_STREQ(InputError({"a\n.yaml", 3, 7}, "bad \x1b", "Mend it.").what(),
                 "a\\n.yaml:3:7: error: bad \\x1b\n  Mend it.");
    EXPECT_STREQ(InputError({}, "bad").what(), "grader: error: bad");
}

TEST(Errors, TellAFullDiskFromOtherFaults) {
    const auto fault_for = [](int code) {
        return [code] {
            errno = code;
            throw_errno("write");
        };
    };
    using testing::Property;
    using testing::Throws;
    EXPECT_THAT(fault_for(ENOSPC), Throws<Fault>(Property(&Fault::kind, FaultKind::disk_full)));
    EXPECT_THAT(fault_for(EACCES), Throws<Fault>(Property(&Fault::kind, FaultKind::system)));
}

}  // namespace
}  // namespace grader
