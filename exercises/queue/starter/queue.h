#pragma once

#include <cstddef>
#include <stdexcept>

template <typename T>
class Queue {
public:
    // Your code goes here: if you use `new`, a destructor, a copy constructor and operator=.

    void push(const T& value) {
        // Your code goes here: add the value at the back.
    }

    void pop() {
        // Your code goes here: remove the value at the front.
    }

    const T& front() const {
        // Your code goes here: return the value at the front, if there is one.
        throw std::out_of_range("the queue is empty");
    }

    std::size_t size() const {
        // Your code goes here.
        return 0;
    }

    bool empty() const { return size() == 0; }

private:
    // Your code goes here: where the values are kept.
};
