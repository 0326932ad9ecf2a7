// A fuzz target for comparing programs, which need not compile.
#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "fuzz/target.hpp"
#include "render/html/pages.hpp"
#include "tools/similarity/leads.hpp"

namespace grader::fuzz {
namespace {

// The starter, a section sign, and a program that two students hand in.
void fuzz_similar(std::string_view bytes) {
    const std::string text = clean_text(bytes);
    std::string_view rest = text;
    const similarity::HandedOut given{{{"main.cpp", std::string(take_until(rest, "§"))}}};
    std::vector<similarity::Program> programs;
    for (const char* key : {"ada", "bo"})
        programs.push_back({.key = key, .name = key, .files = {{"a.cpp", std::string(rest)}}});
    similarity::SimilarityReport found{.exercises = {find_leads("a", programs, given, 1)}};
    const similarity::Leads& leads = found.exercises[0];
    REQUIRE(leads.pairs.size() == (leads.too_short.empty() ? 1 : 0));
    for (const similarity::Pair& pair : leads.pairs) REQUIRE(pair.score > 0 && pair.score <= 1);
    similarity::hide_names(found);
    REQUIRE(!contains(render::render_similarity(found), "<script"));
}

const Target similar_target(
    "similar", fuzz_similar,
    {"int main() { return 0; }§#define REP(i, n) for (int i = 0; i < (n); ++i)\n"
     "typedef long long ll; using P = std::pair<ll, ll>; const int N = 5; // by ada <script>\n"
     "struct S { public: int f(int a) const { return a > 0 ? a : -a; } };\n"
     "#if 0\nint g();\n#endif\nint main() { ll s = 0, t[N]; REP(i, N) { s = s + t[i]; }\n"
     "if (s != 0) do { s--; } while (s != 0); while (true) { if (!(s < 3)) break; s++; }\n"
     "switch (s) { case 1: puts(\"one\"); break; default: S().f(s); } printf(\"%lld\", s); }\n"});

}  // namespace
}  // namespace grader::fuzz
