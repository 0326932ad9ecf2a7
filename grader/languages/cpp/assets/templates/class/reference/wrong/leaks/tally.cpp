// expect: WA only in no-leaks
#include "tally.h"

Tally::~Tally() {}

void Tally::add(int number) {
    first_ = new Node{number, first_};
}

long long Tally::total() const {
    long long sum = 0;
    for (const Node* node = first_; node != nullptr; node = node->next) sum += node->number;
    return sum;
}
