#include "queue.h"

#include <gtest/gtest.h>

TEST(MyQueue, HoldsOneValue) {
    Queue<int> queue;
    queue.push(7);
    EXPECT_EQ(queue.front(), 7);
}

// Your tests go here: at least one for each promise of the statement.
