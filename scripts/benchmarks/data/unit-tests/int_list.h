#pragma once

class IntList {
public:
    IntList();
    IntList(const IntList& other);
    IntList& operator=(IntList other);
    ~IntList();

    void insert(int place, int value);
    void append(int value);
    void erase(int place);
    void reverse();
    int at(int place) const;
    int find(int value) const;
    int size() const;

private:
    int* values_;
    int capacity_;
    int size_ = 0;
};
