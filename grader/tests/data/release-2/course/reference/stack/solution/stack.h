#pragma once

class Stack {
public:
    ~Stack();
    void push(int value);
    int pop();

private:
    struct Node {
        int value;
        Node* next;
    };
    Node* top_ = nullptr;
};
