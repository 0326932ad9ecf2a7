// What the rest of the grader may ask about C++ text.
#include "languages/cpp/parts.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "languages/cpp/syntax/mutation.hpp"
#include "languages/cpp/syntax/outline.hpp"
#include "languages/cpp/syntax/signature.hpp"

namespace grader::cpp {
namespace {

class CppSyntax final : public Syntax {
public:
    std::vector<Token> tokens(std::string_view source) const override { return tokenize(source); }
    bool is_keyword(std::string_view word) const override { return cpp::is_keyword(word); }

    std::set<std::string> included_names(std::string_view source) const override {
        return names_in_directives(source);
    }

    std::set<std::string> defined_names(std::string_view source) const override {
        return names_defined_in(source);
    }

    bool is_framework_file(std::string_view name) const override {
        return cpp::is_framework_file(name);
    }

    bool is_own_randomness(std::string_view word) const override {
        return is_among(word,
                        "rand srand random_device random_shuffle default_random_engine mt19937 "
                        "mt19937_64 uniform_int_distribution uniform_real_distribution");
    }

    std::vector<Mutant> mutants(std::string_view source) const override {
        return mutants_of(source);
    }

    Signature signature(const spec::yaml::Value& node) const override {
        return parse_signature(node);
    }
};

}  // namespace

const Syntax& syntax_part() {
    static const CppSyntax part;
    return part;
}

}  // namespace grader::cpp
