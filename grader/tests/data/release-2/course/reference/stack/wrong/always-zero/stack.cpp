#include "stack.h"

Stack::~Stack() {
    while (top_) pop();
}

void Stack::push(int value) {
    top_ = new Node{value, top_};
}

int Stack::pop() {
    const Node old = *top_;
    delete top_;
    top_ = old.next;
    return 0;
}
