#include "int_list.h"

#include <gtest/gtest.h>

#include <stdexcept>
#include <vector>

namespace {

using Values = std::vector<int>;

IntList counting(int size) {
    IntList list;
    for (int value = 0; value < size; ++value) list.append(value);
    return list;
}

Values values_of(const IntList& list) {
    Values values(list.size());
    for (int place = 0; place < list.size(); ++place) values[place] = list.at(place);
    return values;
}

}  // namespace

TEST(IntList, StartsEmpty) {
    IntList list = counting(0);
    EXPECT_EQ(list.size(), 0);
}

TEST(IntList, Appends) {
    IntList list = counting(2);
    list.append(7);
    EXPECT_EQ(values_of(list), Values({0, 1, 7}));
}

TEST(IntList, Grows) {
    IntList list = counting(20000);
    EXPECT_EQ(list.size(), 20000);
    EXPECT_EQ(list.at(19999), 19999);
}

TEST(IntList, InsertsFirst) {
    IntList list = counting(2);
    list.insert(0, 7);
    EXPECT_EQ(values_of(list), Values({7, 0, 1}));
}

TEST(IntList, InsertsBetween) {
    IntList list = counting(2);
    list.insert(1, 7);
    EXPECT_EQ(values_of(list), Values({0, 7, 1}));
}

TEST(IntList, RefusesToInsertOutside) {
    IntList list = counting(2);
    EXPECT_THROW(list.insert(3, 7), std::out_of_range);
    EXPECT_EQ(list.size(), 2);
}

TEST(IntList, ErasesFirst) {
    IntList list = counting(3);
    list.erase(0);
    EXPECT_EQ(values_of(list), Values({1, 2}));
}

TEST(IntList, ErasesLast) {
    IntList list = counting(3);
    list.erase(2);
    EXPECT_EQ(values_of(list), Values({0, 1}));
}

TEST(IntList, ErasesAll) {
    IntList list = counting(100);
    for (int i = 0; i < 100; ++i) list.erase(0);
    EXPECT_EQ(list.size(), 0);
}

TEST(IntList, RefusesToEraseOutside) {
    IntList list = counting(3);
    EXPECT_THROW(list.erase(3), std::out_of_range);
}

TEST(IntList, RefusesToReadOutside) {
    IntList list = counting(3);
    EXPECT_THROW(list.at(-1), std::out_of_range);
    EXPECT_THROW(list.at(3), std::out_of_range);
}

TEST(IntList, Finds) {
    IntList list = counting(9);
    EXPECT_EQ(list.find(8), 8);
}

TEST(IntList, FindsTheFirst) {
    IntList list = counting(3);
    list.append(1);
    EXPECT_EQ(list.find(1), 1);
}

TEST(IntList, FindsNothing) {
    IntList list = counting(3);
    EXPECT_EQ(list.find(3), -1);
}

TEST(IntList, Reverses) {
    IntList list = counting(3);
    list.reverse();
    EXPECT_EQ(values_of(list), Values({2, 1, 0}));
}

TEST(IntList, ReversesNothing) {
    IntList list = counting(0);
    list.reverse();
    EXPECT_EQ(list.size(), 0);
}

TEST(IntList, Copies) {
    IntList list = counting(3);
    const IntList copy = list;
    list.erase(0);
    EXPECT_EQ(values_of(copy), Values({0, 1, 2}));
}

TEST(IntList, GrowsACopy) {
    IntList list = counting(1);
    IntList copy = list;
    copy.append(7);
    EXPECT_EQ(list.size(), 1);
    EXPECT_EQ(copy.at(1), 7);
}

TEST(IntList, Assigns) {
    IntList list = counting(5);
    list = counting(2);
    EXPECT_EQ(values_of(list), Values({0, 1}));
}

TEST(IntList, AssignsToItself) {
    IntList list = counting(2);
    const IntList& same = list;
    list = same;
    EXPECT_EQ(values_of(list), Values({0, 1}));
}
