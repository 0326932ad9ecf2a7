// Two vectors as stacks, so the compiler's own copying and destructor are right.
#ifndef QUEUE_H
#define QUEUE_H
#include <stdexcept>
#include <vector>
using namespace std;

template <class Item>
class Queue {
    vector<Item> arriving, leaving;  // `leaving` is empty only if the whole queue is.

public:
    bool empty() const { return leaving.empty(); }
    size_t size() const { return arriving.size() + leaving.size(); }
    void push(const Item& item) { (empty() ? leaving : arriving).push_back(item); }
    const Item& front() const { return leaving.at(leaving.size() - 1); }
    void pop() {
        if (empty()) throw out_of_range("empty");
        leaving.pop_back();
        if (!leaving.empty()) return;
        leaving.assign(arriving.rbegin(), arriving.rend());
        arriving.clear();
    }
};
#endif
