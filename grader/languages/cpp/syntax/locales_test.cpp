#include "languages/cpp/syntax/locales.hpp"

#include <gtest/gtest.h>

namespace grader::cpp {
namespace {

TEST(Locales, AreLeftOnlyToAProgramThatGoesOnWithoutThem) {
    for (const char* text : {
             R"(try { cout.imbue(locale("en_US")); cout << n; } catch (...) { by_hand(n); })",
             R"(try { use_commas(); } catch (...) { cout.imbue(locale(cout.getloc(), new Commas)); }
                void use_commas() { cout.imbue(locale("en_US")); })",
             R"(locale::global(locale("")); try { locale us(name); } catch (...) { return 0; })",
         })
        EXPECT_TRUE(makes_up_for_locales({{"a.cpp", text}})) << text;
    for (const char* text : {
             R"(locale::global(locale("ko_KR")); try { stoi(s); } catch (...) {})",
             R"(try { locale us("en_US"); } catch (...) {} locale korean{"ko_KR"};)",
             R"(try { locale us("en_US"); run(); } catch (exception& e) { cout << e.what(); })",
             R"(try { locale us("en_US"); run(); } catch (...) { puts("Oops"); return -1; })",
             R"(try { locale a("ko_KR"); } catch (...) { locale::global(locale("en_US")); })",
             "try {",
         })
        EXPECT_FALSE(makes_up_for_locales({{"a.cpp", text}})) << text;
}

}  // namespace
}  // namespace grader::cpp
