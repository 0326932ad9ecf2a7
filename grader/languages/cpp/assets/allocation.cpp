// For a program that replaces some forms of `new` and `delete`. The standard has the other forms
// lead to those, but AddressSanitizer's do not, and it would take the program's blocks for foreign.
#include <cstdlib>
#include <new>

#define GRADER_WEAK __attribute__((weak))

GRADER_WEAK void* operator new(std::size_t size) {
    void* block = std::malloc(size);
    return block != nullptr ? block : throw std::bad_alloc();
}

GRADER_WEAK void* operator new[](std::size_t size) {
    return operator new(size);
}

GRADER_WEAK void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept try {
    return operator new(size);
} catch (...) {
    return nullptr;
}

GRADER_WEAK void* operator new[](std::size_t size, const std::nothrow_t& /*unused*/) noexcept try {
    return operator new[](size);
} catch (...) {
    return nullptr;
}

GRADER_WEAK void operator delete(void* block) noexcept {
    std::free(block);
}

GRADER_WEAK void operator delete[](void* block) noexcept {
    operator delete(block);
}

GRADER_WEAK void operator delete(void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}

GRADER_WEAK void operator delete[](void* block, std::size_t /*size*/) noexcept {
    operator delete[](block);
}

// A vector would close its spare room, and the program's own `new` would not open it again.
extern "C" void __sanitizer_annotate_contiguous_container() {}
