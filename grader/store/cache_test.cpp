// Tests of the cache on disk.
#include "store/cache.hpp"

#include <gtest/gtest.h>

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

TEST(Cache, KeysTellPartsApart) {
    EXPECT_NE(cache_key("test", {"ab", "c"}), cache_key("test", {"a", "bc"}));
    EXPECT_NE(cache_key("one", {"a"}), cache_key("two", {"a"}));
}

}  // namespace grader::store
