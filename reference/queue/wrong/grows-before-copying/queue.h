// expect: WA|RE only in order
// Reads the new value after it has grown, by when the queue's own front has been freed.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <utility>

template <typename T>
class Queue {
public:
    Queue() = default;

    Queue(const Queue& other) : Queue() {
        for (std::size_t i = 0; i < other.size_; ++i) push(other.at(i));
    }

    Queue& operator=(Queue other) {
        std::swap(values_, other.values_);
        std::swap(capacity_, other.capacity_);
        std::swap(first_, other.first_);
        std::swap(size_, other.size_);
        return *this;
    }

    ~Queue() { delete[] values_; }

    void push(const T& value) {
        if (size_ == capacity_) grow();
        at(size_) = value;
        ++size_;
    }

    void pop() {
        if (empty()) throw std::out_of_range("pop on an empty queue");
        first_ = (first_ + 1) % capacity_;
        --size_;
    }

    const T& front() const {
        if (empty()) throw std::out_of_range("front of an empty queue");
        return at(0);
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

private:
    T& at(std::size_t place) const { return values_[(first_ + place) % capacity_]; }

    void grow() {
        const std::size_t capacity = capacity_ == 0 ? 4 : 2 * capacity_;
        T* values = new T[capacity];
        for (std::size_t i = 0; i < size_; ++i) values[i] = std::move(at(i));
        delete[] values_;
        values_ = values;
        capacity_ = capacity;
        first_ = 0;
    }

    T* values_ = nullptr;
    std::size_t capacity_ = 0;
    std::size_t first_ = 0;
    std::size_t size_ = 0;
};
