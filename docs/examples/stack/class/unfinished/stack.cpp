#include "stack.h"

Stack::~Stack() {
    while (top_ != nullptr) pop();
}

void Stack::push(int value) {
    top_ = new Node{value, top_};
}

int Stack::pop() {
    if (top_ == nullptr) return -1;
    const Node old = *top_;
    delete top_;
    top_ = old.next;
    return old.value;
}
