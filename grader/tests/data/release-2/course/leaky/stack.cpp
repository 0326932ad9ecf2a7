#include "stack.h"

#include <cassert>

Stack::~Stack() {
    int unused;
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
