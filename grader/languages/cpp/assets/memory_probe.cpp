// A memory checker has to tell these three runs apart before any grade rests on it.
#include <stdexcept>

static void throw_past_an_array() {
    volatile char local[64] = {};
    if (local[0] == 0) throw std::runtime_error("caught in main");
}

static int* allocate() {
    return new int[4]();
}

int main(int /*count*/, char** arguments) {
    try {
        throw_past_an_array();
    } catch (const std::runtime_error&) {
    }
    const char mode = arguments[1][0];
    for (int round = 0; round < 3; ++round) {
        int* numbers = allocate();
        if (mode == 'o') numbers[4] = 1;
        if (mode != 'l') delete[] numbers;
    }
}
