// Part of quick_check.cpp: the functions of the C and C++ libraries that it replaces.
#pragma once

#include "checked_memory.hpp"

extern "C" {
// The C library's other names for some of them.
int plain_memcmp(const void*, const void*, size_t) __asm__("bcmp");
size_t _IO_fwrite(const void*, size_t, size_t, FILE*);
int _IO_puts(const char*);
char* _IO_fgets(char*, int, FILE*);
}

namespace {

// Formats

// One conversion of printf or scanf.
struct Conversion {
    char letter = 0;
    int stars = 0, longs = 0, shorts = 0;
    long width = 0;
    bool has_precision = false;
};

bool next_conversion(const char*& format, Conversion& next) {
    while (*format != 0 && (*format != '%' || format[1] == '%')) format += *format == '%' ? 2 : 1;
    if (*format == 0) return false;
    for (next = {}; next.letter == 0 && *++format != 0;) {
        const char sign = *format;
        if (sign >= '0' && sign <= '9') next.width = next.width * 10 + sign - '0';
        next.stars += sign == '*';
        next.shorts += sign == 'h';
        next.longs += sign == 'l' || sign == 'z' || sign == 'j' || sign == 't' ? 1 : 0;
        next.longs += sign == 'L' ? 2 : 0;
        next.has_precision |= sign == '.';
        if (sign == '$' || sign == 'm') doubt();  // Too rare to follow.
        if (sign >= 'A' && sign != 'h' && sign != 'l' && sign != 'L' && sign != 'z' &&
            sign != 'j' && sign != 't')
            next.letter = sign;
    }
    if (next.letter == '[' && format[1] != 0) {
        format += format[1] == '^' && format[2] != 0 ? 3 : 2;
        while (*format != 0 && *format != ']') ++format;
    }
    return true;
}

bool is_floating(char letter) {
    return (letter | 32) == 'a' || ((letter | 32) >= 'e' && (letter | 32) <= 'g');
}

void check_printed(const char* format, va_list values) {
    checked_length(format);
    for (Conversion next; next_conversion(format, next);) {
        while (next.stars-- > 0) va_arg(values, int);
        if (is_floating(next.letter)) {
            next.longs > 1 ? va_arg(values, long double) : va_arg(values, double);
        } else if (const char* text = va_arg(values, const char*); text != nullptr) {
            if (next.letter == 's' && !next.has_precision && next.longs == 0) checked_length(text);
        }
    }
}

void check_scanned(const char* format, va_list places, int count) {
    for (Conversion next; count > 0 && next_conversion(format, next);) {
        if (next.stars > 0) continue;
        const char* place = va_arg(places, char*);
        count -= next.letter == 'n' ? 0 : 1;
        check_range(place, next.letter == 's' || next.letter == '[' ? length_of(place) + 1
                           : next.letter == 'c' ? (next.width > 0 ? next.width : 1)
                           : next.longs > 0     ? 8
                                                : 4U >> next.shorts);
    }
}

// Two statements, which each get the arguments after `format` as `values`.
#define GRADER_WITH_ARGUMENTS(first, second) \
    va_list values;                          \
    va_start(values, format);                \
    first;                                   \
    va_end(values);                          \
    va_start(values, format);                \
    second;                                  \
    va_end(values)

}  // namespace

extern "C" {

// The C library's functions, also for the C++ library's calls of them

GRADER_WEAK void* malloc(size_t size) noexcept {
    return filled(allocate(size, Kind::plain));
}

GRADER_WEAK void* calloc(size_t count, size_t size) noexcept {
    return allocate(__builtin_mul_overflow(count, size, &size) ? -1 : size, Kind::plain);
}

GRADER_WEAK void* aligned_alloc(size_t alignment, size_t size) noexcept {
    return filled(allocate(size, Kind::plain, alignment));
}

GRADER_WEAK void* memalign(size_t alignment, size_t size) noexcept {
    return aligned_alloc(alignment, size);
}

GRADER_WEAK int posix_memalign(void** block, size_t alignment, size_t size) noexcept {
    *block = aligned_alloc(alignment, size);
    return 0;
}

GRADER_WEAK size_t malloc_usable_size(void* block) noexcept {
    return head_of(block)->size;
}

GRADER_WEAK void free(void* block) noexcept {
    release(block, Kind::plain);
}

GRADER_WEAK void* realloc(void* old, size_t size) noexcept {
    void* block = old != nullptr && size == 0 ? nullptr : malloc(size);
    const size_t kept = head_of(old)->kind == Kind::plain ? head_of(old)->size : 0;
    plain_memmove(block, old, kept < size ? kept : size);
    free(old);
    return block;
}

GRADER_WEAK void* memmove(void* to, const void* from, size_t size) noexcept {
    check_range(from, size);
    check_range(to, size);
    return plain_memmove(to, from, size);
}

GRADER_WEAK void* memcpy(void* to, const void* from, size_t size) noexcept {
    const Address distance = reinterpret_cast<Address>(to) - reinterpret_cast<Address>(from);
    if (distance != 0 && (distance < size || -distance < size)) doubt();
    return memmove(to, from, size);
}

GRADER_WEAK void* memset(void* to, int value, size_t size) noexcept {
    check_range(to, size);
    return plain_memset(to, value, size);
}

GRADER_WEAK int memcmp(const void* one, const void* other, size_t size) noexcept {
    check_range(one, size);
    check_range(other, size);
    return plain_memcmp(one, other, size);
}

GRADER_WEAK size_t strlen(const char* text) noexcept {
    return checked_length(text);
}

GRADER_WEAK char* strcpy(char* to, const char* from) noexcept {
    return static_cast<char*>(memcpy(to, from, checked_length(from) + 1));
}

GRADER_WEAK int strcmp(const char* one, const char* other) noexcept {
    size_t same = 0;
    while (one[same] != 0 && one[same] == other[same]) ++same;
    check_range(one, same + 1);
    check_range(other, same + 1);
    return static_cast<unsigned char>(one[same]) - static_cast<unsigned char>(other[same]);
}

GRADER_WEAK size_t fwrite(const void* from, size_t size, size_t count, FILE* file) {
    check_range(from, size * count);
    return _IO_fwrite(from, size, count, file);
}

GRADER_WEAK int puts(const char* text) {
    checked_length(text);
    return _IO_puts(text);
}

GRADER_WEAK char* fgets(char* text, int room, FILE* file) {
    char* line = _IO_fgets(text, room, file);
    if (line != nullptr) checked_length(line);
    return line;
}

GRADER_WEAK char* strcat(char* to, const char* from) noexcept {
    strcpy(to + checked_length(to), from);
    return to;
}

GRADER_WEAK int printf(const char* format, ...) {
    GRADER_WITH_ARGUMENTS(check_printed(format, values),
                          const int count = vfprintf(stdout, format, values));
    return count;
}

GRADER_WEAK int fprintf(FILE* file, const char* format, ...) {
    GRADER_WITH_ARGUMENTS(check_printed(format, values),
                          const int count = vfprintf(file, format, values));
    return count;
}

GRADER_WEAK int sprintf(char* text, const char* format, ...) noexcept {
    GRADER_WITH_ARGUMENTS(check_printed(format, values),
                          const int count = vsprintf(text, format, values));
    if (count >= 0) check_range(text, count + 1UL);
    return count;
}

GRADER_WEAK int snprintf(char* text, size_t room, const char* format, ...) noexcept {
    GRADER_WITH_ARGUMENTS(check_printed(format, values),
                          const int count = vsnprintf(text, room, format, values));
    if (count >= 0) check_range(text, count + 1UL < room ? count + 1UL : room);
    return count;
}

GRADER_WEAK int scanf(const char* format, ...) {
    GRADER_WITH_ARGUMENTS(const int count = vfscanf(stdin, format, values),
                          check_scanned(format, values, count));
    return count;
}

GRADER_WEAK int fscanf(FILE* file, const char* format, ...) {
    GRADER_WITH_ARGUMENTS(const int count = vfscanf(file, format, values),
                          check_scanned(format, values, count));
    return count;
}

GRADER_WEAK int sscanf(const char* text, const char* format, ...) noexcept {
    GRADER_WITH_ARGUMENTS(const int count = vsscanf(text, format, values),
                          check_scanned(format, values, count));
    return count;
}

// What the C++ library has compiled for itself, and so without checks

struct Text {
    char* letters;
    size_t size;
};
#define GRADER_OF_STRING(constness, name) \
    __asm__("_ZN" constness "St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE" name) GRADER_WEAK

static size_t size_of(const Text* text) {
    if (*shadow_of(reinterpret_cast<Address>(text)) != 0) fail_at(reinterpret_cast<Address>(text));
    return text->size;
}

static char* letter_of(const Text* text, size_t index) {
    if (index > size_of(text)) fail("buffer-overflow");
    return text->letters + index;
}

size_t string_size(const Text*) GRADER_OF_STRING("K", "4sizeEv") GRADER_SAME_AS(size_of);
size_t string_length(const Text*) GRADER_OF_STRING("K", "6lengthEv") GRADER_SAME_AS(size_of);
char* string_index(const Text*, size_t) GRADER_OF_STRING("", "ixEm") GRADER_SAME_AS(letter_of);
char* string_const_index(const Text*, size_t) GRADER_OF_STRING("K", "ixEm")
    GRADER_SAME_AS(letter_of);

// An index of a vector<bool>, whose bits the shadow cannot tell apart. These are not weak, so that
// they take the place of the program's own copies.

struct Bit {
    unsigned long* word;
    unsigned long mask;
};

struct Bits {
    struct {
        unsigned long* word;
        unsigned offset;
    } start, end;
};

Bit bit_of(const Bits* bits, size_t index) __asm__("_ZNSt6vectorIbSaIbEEixEm");
Bit bit_of(const Bits* bits, size_t index) {
    check_range(bits, sizeof *bits);
    if (index >= 64UL * (bits->end.word - bits->start.word) + bits->end.offset)
        fail("buffer-overflow");
    return {bits->start.word + index / 64, 1UL << index % 64};
}

bool value_of(const Bits* bits, size_t index) __asm__("_ZNKSt6vectorIbSaIbEEixEm");
bool value_of(const Bits* bits, size_t index) {
    const Bit bit = bit_of(bits, index);
    return (*bit.word & bit.mask) != 0;
}

// `cin >> text`, for an array. If it reads nothing, it touches nothing, so `text` may lie outside.
void __real__ZSt17__istream_extractRSiPcl(void*, char*, long) GRADER_WEAK;
void __wrap__ZSt17__istream_extractRSiPcl(void* stream, char* text, long room) {
    const char first = *text;
    *text = '\n';  // No word starts so.
    __real__ZSt17__istream_extractRSiPcl(stream, text, room);
    *text == '\n' ? (void)(*text = first) : (void)checked_length(text);
}

}  // extern "C"

// A program may replace any of these, so each leads to the next as the standard says.

GRADER_WEAK void* operator new(size_t size) {
    return filled(allocate(size, Kind::single));
}

GRADER_WEAK void* operator new[](size_t size) {
    void* block = operator new(size);
    if (head_of(block)->kind == Kind::single) head_of(block)->kind = Kind::array;
    return block;
}

GRADER_WEAK void operator delete(void* block) noexcept {
    release(block, Kind::single);
}

GRADER_WEAK void operator delete[](void* block) noexcept {
    if (head_of(block)->kind == Kind::single) doubt();
    if (head_of(block)->kind == Kind::array) head_of(block)->kind = Kind::single;
    operator delete(block);
}
