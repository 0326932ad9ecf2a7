// The macros of toolchain/source/filling.hpp. luck.cpp defines the byte.
#pragma GCC system_header

extern "C" unsigned char grader_fill_byte;

// It compiles only in a declaration, and so proves that the statement is one.
#define GRADER_FILLED __attribute__((__unused__))

#define GRADER_FILL(variable, element)                                         \
    __builtin_memset((void*)__builtin_addressof(variable), ::grader_fill_byte, \
                     __is_trivial(__typeof__(element)) ? sizeof variable : 0);

// Only the compiler's pattern is replaced. The members of a global start as zero, and stay so.
template <class Number>
inline Number grader_refilled(Number* member) {
    unsigned char bytes[sizeof(Number)];
    __builtin_memcpy(bytes, member, sizeof bytes);
    if (bytes[0] == 0xfe && bytes[sizeof bytes / 2] == 0xfe)
        __builtin_memset(bytes, grader_fill_byte, sizeof bytes);
    Number value;
    __builtin_memcpy(&value, bytes, sizeof bytes);
    return value;
}

#define GRADER_FILL_MEMBER(member) = ::grader_refilled(&this->member)
