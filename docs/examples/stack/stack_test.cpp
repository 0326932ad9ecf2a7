#include <gtest/gtest.h>

#include "stack.h"

TEST(Stack, PopsTheNewestFirst) {
    Stack stack;
    for (int value : {1, 2, 3}) stack.push(value);
    EXPECT_EQ(stack.pop(), 3);
    EXPECT_EQ(stack.pop(), 2);
}

TEST(Stack, PopsNothingWhenEmpty) {
    Stack stack;
    EXPECT_EQ(stack.pop(), -1);
}

TEST(Stack, CountsItsValues) {
    Stack stack;
    stack.push(7);
    stack.push(7);
    EXPECT_EQ(stack.size(), 2);
}
