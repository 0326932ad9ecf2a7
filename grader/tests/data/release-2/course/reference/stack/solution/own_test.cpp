#include <gtest/gtest.h>

#include "stack.h"

TEST(Own, Pop) {
    Stack stack;
    stack.push(1);
    stack.push(2);
    EXPECT_EQ(stack.pop(), 2);
}
