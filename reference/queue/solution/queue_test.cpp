#include "queue.h"

#include <gtest/gtest.h>

#include <stdexcept>

TEST(MyQueue, KeepsItsOrderWhileItGrows) {
    Queue<int> queue;
    for (int round = 0; round < 20; ++round) {
        queue.push(2 * round);
        queue.push(2 * round + 1);
        ASSERT_EQ(queue.front(), round);
        queue.pop();
    }
}

TEST(MyQueue, ThrowsWhenEmpty) {
    Queue<int> queue;
    EXPECT_THROW(queue.front(), std::out_of_range);
    EXPECT_THROW(queue.pop(), std::out_of_range);
}

TEST(MyQueue, CanBeAssignedToItself) {
    Queue<int> queue;
    queue.push(7);
    const Queue<int>& same = queue;
    queue = same;
    EXPECT_EQ(queue.front(), 7);
}
