// expect: TLE only in large
// Slides every value forward to win back even one place, so a full queue does that at each push.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <vector>

template <typename T>
class Queue {
public:
    void push(const T& value) {
        const T copy = value;
        if (values_.size() == values_.capacity()) {
            values_.erase(values_.begin(), values_.begin() + first_);
            first_ = 0;
        }
        values_.push_back(copy);
    }

    void pop() {
        if (empty()) throw std::out_of_range("pop on an empty queue");
        ++first_;
    }

    const T& front() const {
        if (empty()) throw std::out_of_range("front of an empty queue");
        return values_[first_];
    }

    std::size_t size() const { return values_.size() - first_; }
    bool empty() const { return size() == 0; }

private:
    std::vector<T> values_;
    std::size_t first_ = 0;
};
