// The macros of languages/cpp/syntax/filling.hpp. luck.cpp defines the byte.
#pragma GCC system_header

extern "C" unsigned char grader_fill_byte;

// It compiles only in a declaration, and so proves that the statement is one.
#define GRADER_FILLED __attribute__((__unused__))

// Where the condition is false, even an unoptimised build does not name the byte.
#define GRADER_FILL(variable, element)                                                      \
    (void)(__is_trivial(__typeof__(element))                                                \
               ? __builtin_memset((void*)__builtin_addressof(variable), ::grader_fill_byte, \
                                  sizeof variable)                                          \
               : 0);

// Only the compiler's pattern is replaced. The members of a global start as zero, and stay so.
inline void grader_refill(void* member, unsigned long size) {
    const unsigned char* bytes = (const unsigned char*)member;
    if (bytes[0] == 0xfe && bytes[size / 2] == 0xfe)
        __builtin_memset(member, grader_fill_byte, size);
}

// A char is left alone, since the pattern is a value that it may well have been given.
#define GRADER_FILL_MEMBER(member)                                              \
    if (__is_trivial(__typeof__(this->member)) &&                               \
        (sizeof this->member > 1 || __is_same(__typeof__(this->member), bool))) \
        ::grader_refill((void*)__builtin_addressof(this->member), sizeof this->member);
