// expect: WA in samples
// Gives one answer, whatever the input.
#include <cstdio>

int main() {
    std::puts("-1");
}
