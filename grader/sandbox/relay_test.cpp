#include "sandbox/relay.hpp"

#include <gtest/gtest.h>

#include <random>

namespace grader::sandbox {
namespace {

TEST(Transcript, IsTheSameHoweverTheBytesArrive) {
    std::mt19937 random(16);
    for (int round = 0; round < 200; ++round) {
        Transcript in_blocks;
        Transcript by_byte;
        for (int turn = 0; turn < 6; ++turn) {
            const char mark = random() % 2 == 0 ? '<' : '>';
            std::string block(random() % 80, ' ');
            for (char& c : block) c = "ab\n"[random() % 3];
            in_blocks.add(mark, block);
            for (const char c : block) by_byte.add(mark, std::string(1, c));
        }
        ASSERT_EQ(in_blocks.text(), by_byte.text());
    }
}

}  // namespace
}  // namespace grader::sandbox
