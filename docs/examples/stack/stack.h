#pragma once

// A stack of ints, kept as a linked list.
class Stack {
public:
    Stack() = default;
    Stack(const Stack&) = delete;
    Stack& operator=(const Stack&) = delete;
    ~Stack();

    void push(int value);
    // Removes the newest value and returns it. An empty stack gives -1.
    int pop();
    int size() const;

private:
    struct Node {
        int value;
        Node* next;
    };
    Node* top_ = nullptr;
};
