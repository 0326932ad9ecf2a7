// Takes room for the most values at once, so making or copying a queue is slow.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <vector>

template <typename T>
class Queue {
public:
    void push(const T& value) {
        values_[(first_ + size_) % values_.size()] = value;
        ++size_;
    }

    void pop() {
        if (empty()) throw std::out_of_range("pop on an empty queue");
        first_ = (first_ + 1) % values_.size();
        --size_;
    }

    const T& front() const {
        if (empty()) throw std::out_of_range("front of an empty queue");
        return values_[first_];
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size() == 0; }

private:
    std::vector<T> values_ = std::vector<T>(500000);
    std::size_t first_ = 0;
    std::size_t size_ = 0;
};
