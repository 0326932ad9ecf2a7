// The templates that programs use most. A checked build's precompiled header declares them, and one
// object defines them for all, since compiling them is a third of the work for a small program.
#pragma GCC system_header

#if __cplusplus >= 201103L && !defined(_GLIBCXX_DEBUG)

#ifndef GRADER_TEMPLATE
#define GRADER_TEMPLATE extern template
#endif

#define GRADER_DEQUE(...)                                                                      \
    GRADER_TEMPLATE std::_Deque_base<__VA_ARGS__, std::allocator<__VA_ARGS__>>::_Deque_base(); \
    GRADER_TEMPLATE std::deque<__VA_ARGS__>::~deque();                                         \
    GRADER_TEMPLATE void std::deque<__VA_ARGS__>::push_back(const __VA_ARGS__&);               \
    GRADER_TEMPLATE void std::deque<__VA_ARGS__>::push_back(__VA_ARGS__&&);                    \
    GRADER_TEMPLATE void std::deque<__VA_ARGS__>::pop_front();                                 \
    GRADER_TEMPLATE __VA_ARGS__& std::deque<__VA_ARGS__>::front();                             \
    GRADER_TEMPLATE std::size_t std::deque<__VA_ARGS__>::size() const;                         \
    GRADER_TEMPLATE bool std::deque<__VA_ARGS__>::empty() const;

#define GRADER_VECTOR(...)                                                                  \
    GRADER_TEMPLATE std::vector<__VA_ARGS__>::vector(std::size_t,                           \
                                                     const std::allocator<__VA_ARGS__>&);   \
    GRADER_TEMPLATE std::vector<__VA_ARGS__>::vector(std::size_t, const __VA_ARGS__&,       \
                                                     const std::allocator<__VA_ARGS__>&);   \
    GRADER_TEMPLATE std::vector<__VA_ARGS__>::vector(const std::vector<__VA_ARGS__>&);      \
    GRADER_TEMPLATE std::vector<__VA_ARGS__>::~vector();                                    \
    GRADER_TEMPLATE void std::vector<__VA_ARGS__>::push_back(const __VA_ARGS__&);           \
    GRADER_TEMPLATE void std::vector<__VA_ARGS__>::push_back(__VA_ARGS__&&);                \
    GRADER_TEMPLATE void std::vector<__VA_ARGS__>::assign(std::size_t, const __VA_ARGS__&); \
    GRADER_TEMPLATE void std::vector<__VA_ARGS__>::resize(std::size_t);                     \
    GRADER_TEMPLATE void std::vector<__VA_ARGS__>::resize(std::size_t, const __VA_ARGS__&);

#ifdef _GLIBCXX_DEQUE
GRADER_DEQUE(int)
GRADER_DEQUE(std::pair<int, int>)
GRADER_DEQUE(std::pair<std::pair<int, int>, int>)
#endif

#ifdef _GLIBCXX_VECTOR
GRADER_VECTOR(int)
GRADER_VECTOR(std::vector<int>)
#endif

// What GoogleTest's assertions use. The undefined symbol tells harness.cpp to link these.
#ifdef GOOGLETEST_INCLUDE_GTEST_GTEST_H_
__asm__(".globl grader_gtest_templates");

#define GRADER_PRINTER(type) GRADER_TEMPLATE std::string testing::PrintToString(const type&);
GRADER_PRINTER(bool)
GRADER_PRINTER(char)
GRADER_PRINTER(int)
GRADER_PRINTER(unsigned)
GRADER_PRINTER(unsigned long)
GRADER_PRINTER(std::string)
GRADER_PRINTER(std::vector<int>)
#undef GRADER_PRINTER

GRADER_TEMPLATE struct testing::internal::SuiteApiResolver<testing::Test>;
GRADER_TEMPLATE std::unique_ptr<std::string>::~unique_ptr();
GRADER_TEMPLATE std::string* std::unique_ptr<std::string>::get() const;
GRADER_TEMPLATE std::unique_ptr<std::stringstream>::~unique_ptr();
GRADER_TEMPLATE std::stringstream* std::unique_ptr<std::stringstream>::get() const;
GRADER_TEMPLATE std::string::basic_string(const char*, const std::allocator<char>&);
GRADER_TEMPLATE std::vector<int>::vector(std::initializer_list<int>, const std::allocator<int>&);
GRADER_TEMPLATE bool std::operator==(const std::vector<int>&, const std::vector<int>&);
#endif

#undef GRADER_DEQUE
#undef GRADER_VECTOR
#undef GRADER_TEMPLATE
#endif
