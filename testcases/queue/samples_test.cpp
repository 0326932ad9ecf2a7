#include <gtest/gtest.h>

#include <string>

#include "queue.h"

TEST(Samples, StartsEmpty) {
    const Queue<int> numbers{};
    EXPECT_TRUE(numbers.empty());
    EXPECT_EQ(numbers.size(), 0U);
}

TEST(Samples, FirstInFirstOut) {
    Queue<int> numbers;
    numbers.push(4);
    numbers.push(9);
    EXPECT_FALSE(numbers.empty());
    EXPECT_EQ(numbers.front(), 4);
    numbers.pop();
    EXPECT_EQ(numbers.front(), 9);
    EXPECT_EQ(numbers.size(), 1U);
}

TEST(Samples, HoldsAHundredStrings) {
    Queue<std::string> words;
    for (int length = 1; length <= 100; ++length) words.push(std::string(length, 'a'));
    for (int length = 1; length <= 100; ++length) {
        ASSERT_EQ(words.front(), std::string(length, 'a'));
        words.pop();
    }
    EXPECT_TRUE(words.empty());
}

TEST(Samples, ACopyKeepsItsValues) {
    Queue<std::string> first;
    first.push("north");
    const Queue<std::string> second = first;
    first.pop();
    EXPECT_EQ(second.front(), "north");
}

TEST(Samples, AssigningReplacesTheValues) {
    Queue<int> first;
    Queue<int> second;
    first.push(1);
    second.push(2);
    second.push(3);
    second = first;
    EXPECT_EQ(second.size(), 1U);
    EXPECT_EQ(second.front(), 1);
}
