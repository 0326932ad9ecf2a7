// expect: WA in large
#include "tally.h"

Tally::~Tally() {
    while (first_ != nullptr) {
        const Node* gone = first_;
        first_ = first_->next;
        delete gone;
    }
}

void Tally::add(int number) {
    first_ = new Node{number, first_};
}

long long Tally::total() const {
    long long sum = 0;
    for (const Node* node = first_; node != nullptr; node = node->next) sum += node->number;
    return static_cast<int>(sum);
}
