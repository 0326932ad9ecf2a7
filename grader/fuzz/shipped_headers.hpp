// The two headers that are compiled into other people's programs, made fit to run many times in
// one process: they read `input` in place of any file, and throw Exit in place of exiting.
#pragma once

// All that they include, so that none of it is included inside our namespace.
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace shipped {

struct Exit {
    int code;
};

inline ::std::string_view input;

// For the code below, these hide the standard functions.
namespace std {
using namespace ::std;

[[noreturn]] inline void exit(int code) {
    throw Exit{code};
}
inline FILE* fopen(const char* /*path*/, const char* /*mode*/) {
    return stdin;
}
inline size_t fread(char* block, size_t /*one*/, size_t most, FILE* /*file*/) {
    const size_t count = input.copy(block, most);
    input.remove_prefix(count);
    return count;
}
template <class... Values>
int fprintf(FILE* file, const char* format, Values... values) {
    return file == stderr ? 0 : ::fprintf(file, format, values...);
}
}  // namespace std

#include "languages/cpp/assets/grader.hpp"
#include "languages/cpp/assets/literals.hpp"

}  // namespace shipped
