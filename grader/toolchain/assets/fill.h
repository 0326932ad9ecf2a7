// The macros of toolchain/source/luck.hpp. luck.cpp defines the byte.
#pragma GCC system_header

extern "C" unsigned char grader_fill_byte;

// It compiles only in a declaration, and so proves that the statement is one.
#define GRADER_FILLED __attribute__((__unused__))

#define GRADER_FILL(variable, element)                                         \
    __builtin_memset((void*)__builtin_addressof(variable), ::grader_fill_byte, \
                     __is_trivial(__typeof__(element)) ? sizeof variable : 0);
