// One source for all the hidden groups, since each source is compiled again for each student.
// No test makes many queues, because a right one may take room for 500,000 values at once.
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "queue.h"

namespace {

// Pushes the numbers from `first` up to, but not including, `end`.
void push_range(Queue<int>& queue, int first, int end) {
    for (int value = first; value < end; ++value) queue.push(value);
}

// Pops as many values, and says whether they were those numbers.
bool pops_range(Queue<int>& queue, int first, int end) {
    for (int value = first; value < end; ++value) {
        if (queue.empty() || queue.front() != value) return false;
        queue.pop();
    }
    return true;
}

bool holds_range(Queue<int>& queue, int first, int end) {
    return queue.size() == static_cast<std::size_t>(end - first) && pops_range(queue, first, end) &&
           queue.empty();
}

}  // namespace

TEST(Order, GrowsBetweenPops) {
    Queue<int> queue;
    for (int round = 0; round < 1000; ++round) {
        push_range(queue, 2 * round, 2 * round + 2);
        ASSERT_TRUE(pops_range(queue, round, round + 1));
    }
    EXPECT_TRUE(holds_range(queue, 1000, 2000));
}

TEST(Order, StaysShortForLong) {
    Queue<int> queue;
    push_range(queue, 0, 2);
    for (int round = 0; round < 5000; ++round) {
        queue.push(round + 2);
        ASSERT_TRUE(pops_range(queue, round, round + 1));
    }
    EXPECT_TRUE(holds_range(queue, 5000, 5002));
}

TEST(Order, FillsAgainAfterEmptying) {
    Queue<int> queue;
    for (int count = 1; count <= 70; ++count) {
        push_range(queue, count, 2 * count);
        ASSERT_TRUE(holds_range(queue, count, 2 * count));
    }
}

// Strings, because one that was moved or freed to make room shows it.
TEST(Order, PushesItsOwnFront) {
    Queue<std::string> queue;
    std::vector<std::string> pushed = {"first"};
    std::size_t popped = 0;
    queue.push(pushed[0]);
    // n pushes a new value, f pushes the front, and p pops. The queue grows, and then shrinks.
    for (const std::string steps : {"pnff", "ppfp"}) {
        for (int round = 0; round < 300; ++round) {
            for (const char step : steps) {
                if (step == 'n') {
                    pushed.push_back(std::string(40, 'a') + std::to_string(round));
                    queue.push(pushed.back());
                } else if (step == 'f') {
                    pushed.push_back(pushed[popped]);
                    queue.push(queue.front());
                } else {
                    ASSERT_TRUE(!queue.empty() && queue.front() == pushed[popped++]);
                    queue.pop();
                }
            }
        }
    }
    EXPECT_TRUE(queue.size() == 1 && queue.front() == pushed.back());
}

TEST(Empty, ANewQueueThrows) {
    Queue<std::string> queue;
    EXPECT_THROW(queue.front(), std::out_of_range);
    EXPECT_THROW(queue.pop(), std::out_of_range);
}

TEST(Empty, AnEmptiedQueueThrowsAndStaysUsable) {
    Queue<int> queue;
    queue.push(1);
    queue.pop();
    EXPECT_THROW(queue.front(), std::out_of_range);
    EXPECT_THROW(queue.pop(), std::out_of_range);
    queue.push(2);
    EXPECT_TRUE(holds_range(queue, 2, 3));
}

TEST(Copying, CopiesGoTheirOwnWays) {
    Queue<int> original;
    push_range(original, 0, 50);
    Queue<int> copied = original;
    Queue<int> assigned;
    assigned = original;
    copied.push(50);
    original.push(-1);
    EXPECT_TRUE(holds_range(copied, 0, 51));
    EXPECT_TRUE(holds_range(assigned, 0, 50));
    EXPECT_TRUE(pops_range(original, 0, 50));
    EXPECT_TRUE(holds_range(original, -1, 0));
}

TEST(Copying, LeavesOutWhatWasPopped) {
    Queue<int> original;
    push_range(original, 0, 8);
    ASSERT_TRUE(pops_range(original, 0, 3));
    Queue<int> copied = original;
    Queue<int> assigned;
    assigned = original;
    EXPECT_TRUE(holds_range(copied, 3, 8));
    EXPECT_TRUE(holds_range(assigned, 3, 8));
}

// Both queues have lost values, and in a ring their fronts may lie anywhere.
TEST(Copying, BetweenUsedQueues) {
    for (const int count : {1, 4, 7, 16}) {
        for (const int popped : {0, 3, 13}) {
            Queue<int> original;
            push_range(original, 0, count);
            for (int round = 0; round < popped; ++round) {
                original.pop();
                original.push(count + round);
            }
            Queue<int> copied = original;
            Queue<int> assigned;
            push_range(assigned, -10, 0);
            ASSERT_TRUE(pops_range(assigned, -10, -7));
            assigned = original;
            for (Queue<int>* queue : {&copied, &assigned}) {
                push_range(*queue, popped + count, 100);
                ASSERT_TRUE(holds_range(*queue, popped, 100));
            }
        }
    }
}

TEST(Copying, FromAnEmptyQueue) {
    Queue<int> original;
    Queue<int> copied = original;
    Queue<int> assigned;
    assigned.push(9);
    assigned = original;
    copied.push(1);
    assigned.push(2);
    EXPECT_TRUE(original.empty());
    EXPECT_TRUE(holds_range(copied, 1, 2));
    EXPECT_TRUE(holds_range(assigned, 2, 3));
}

TEST(Copying, ToItself) {
    Queue<int> queue;
    push_range(queue, 0, 10);
    const Queue<int>& same = queue;
    queue = same;
    EXPECT_TRUE(holds_range(queue, 0, 10));
}

TEST(Large, FillsAndEmpties) {
    constexpr int most = 500000;
    Queue<int> queue;
    for (int value = 0; value < most; ++value) {
        ASSERT_TRUE(queue.size() == static_cast<std::size_t>(value));
        queue.push(value);
    }
    EXPECT_TRUE(holds_range(queue, 0, most));
}

// At these sizes an array that doubles, or one that has a fixed size, is just full.
TEST(Large, StaysFullForLong) {
    constexpr int rounds = 200000;
    for (const int size : {1 << 18, 500000}) {
        Queue<int> queue;
        push_range(queue, 0, size);
        for (int round = 0; round < rounds; ++round) {
            queue.pop();
            queue.push(size + round);
        }
        ASSERT_TRUE(holds_range(queue, rounds, rounds + size));
    }
}

// The values are left to Order.GrowsBetweenPops, so that one mistake is not charged twice.
TEST(Large, GrowsBetweenPops) {
    constexpr int rounds = 499999;
    Queue<int> queue;
    for (int round = 0; round < rounds; ++round) {
        push_range(queue, 2 * round, 2 * round + 2);
        queue.pop();
    }
    EXPECT_TRUE(queue.size() == static_cast<std::size_t>(rounds));
}
