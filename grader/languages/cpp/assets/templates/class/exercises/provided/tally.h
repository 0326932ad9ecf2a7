#pragma once

class Tally {
public:
    Tally() = default;
    Tally(const Tally&) = delete;
    Tally& operator=(const Tally&) = delete;
    ~Tally();

    void add(int number);
    long long total() const;

private:
    struct Node {
        int number;
        Node* next;
    };

    Node* first_ = nullptr;
};
