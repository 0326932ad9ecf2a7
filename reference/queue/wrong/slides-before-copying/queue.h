// expect: WA|RE only in order
// Reads the new value after it has slid the others forward, which moves the queue's own front.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <vector>

template <typename T>
class Queue {
public:
    void push(const T& value) {
        if (first_ > size()) {
            values_.erase(values_.begin(), values_.begin() + first_);
            first_ = 0;
        }
        values_.push_back(value);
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
