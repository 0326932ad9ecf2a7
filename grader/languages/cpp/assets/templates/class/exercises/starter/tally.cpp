#include "tally.h"

Tally::~Tally() {}

void Tally::add(int /*number*/) {}

long long Tally::total() const {
    return 0;
}
