#include "stack.h"

Stack::~Stack() {
    while (top_ != nullptr) pop();
}

void Stack::push(int value) {
    top_ = new Node{value, top_};
}

int Stack::pop() {
    const Node old = *top_;
    delete top_;
    top_ = old.next;
    return old.value;
}

int Stack::size() const {
    int count = 0;
    for (const Node* node = top_; node != nullptr; node = node->next) ++count;
    return count;
}
