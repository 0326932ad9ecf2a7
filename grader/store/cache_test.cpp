// Tests of the cache on disk.
#include "store/cache.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <map>

#include "store/cache_size.hpp"

namespace grader::store {

TEST(Cache, ADamagedEntryIsAMissingOneAndCanBeRebuilt) {
    const ScratchFolder scratch;
    const Cache cache(scratch.path());
    const Digest key = cache_key("test", {"a"});
    const Blob kept = cache.keep_file(key, Descriptor::in_memory("content"));
    EXPECT_EQ(cache.find_file(key).value().read(), "content");

    write_file(kept.path(), "c0ntent");
    EXPECT_FALSE(cache.find_file(key));
    cache.keep_file(key, Descriptor::in_memory("content"));
    EXPECT_EQ(cache.find_file(key).value().read(), "content");

    const fs::path note = scratch.path() / "notes" / key;
    write_file(note, read_file(note) + "x");
    EXPECT_FALSE(cache.find_note(key));
}

TEST(Cache, IsTrimmedWhileInUseButKeepsTheFilesOfLiveBlobs) {
    const ScratchFolder scratch;
    Cache cache(scratch.path());
    const Blob held = cache.keep_file(cache_key("test", {"a"}), Descriptor::in_memory("held"));
    const fs::path dropped =
        cache.keep_file(cache_key("test", {"b"}), Descriptor::in_memory("dropped")).path();
    const fs::path large = scratch.path() / "files" / "large";
    write_file(large, "");
    fs::resize_file(large, cache_cap().count + 1);  // Sparse.
    fs::last_write_time(large, fs::last_write_time(large) + std::chrono::hours(1));
    write_file(scratch.path() / "size", "unknown\n");
    cache.tidy();
    EXPECT_FALSE(fs::exists(dropped));
    EXPECT_FALSE(fs::exists(large));
    EXPECT_EQ(held.read(), "held");
    EXPECT_FALSE(empty_cache(scratch.path()));
}

TEST(Cache, ANewLargeFileTakesThePlaceOfThoseUsedLongestAgo) {
    const ScratchFolder scratch;
    const auto keep = [&](const Cache& cache, const std::string& name, int hours_ago) {
        const fs::path file = scratch.path() / name;
        write_file(file, "");
        fs::resize_file(file, mib(50).count);  // Sparse.
        const timespec then{std::time(nullptr) - std::time_t{3600} * hours_ago, 0};
        EXPECT_EQ(utimensat(AT_FDCWD, file.c_str(), std::array{then, then}.data(), 0), 0);
        return cache.keep_large_file(cache_key("test", {name}), file);
    };
    std::map<std::string, fs::path> files;
    const auto left = [&] {
        std::string names;
        for (const auto& [name, file] : files) names += fs::exists(file) ? name : "";
        return names;
    };
    Cache cache(scratch.path());
    int hours_ago = 9;
    for (const char* name : {"a", "b", "c", "d", "e"}) files[name] = keep(cache, name, --hours_ago);
    ASSERT_TRUE(cache.find_large_file(cache_key("test", {"a"})));
    cache.tidy();
    EXPECT_EQ(left(), "ade");

    // A class or a site keeps all that it uses.
    for (const char* name : {"f", "g", "h", "i"}) files[name] = keep(cache, name, 0);
    cache.tidy();
    EXPECT_EQ(left(), "afghi");
}

TEST(Cache, KeysTellPartsApart) {
    EXPECT_NE(cache_key("test", {"ab", "c"}), cache_key("test", {"a", "bc"}));
    EXPECT_NE(cache_key("one", {"a"}), cache_key("two", {"a"}));
}

}  // namespace grader::store
