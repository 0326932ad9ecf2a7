// Fuzz targets for the literals of function-style exercises, and for grader.hpp's readers.
// The grader, the driver and grader.hpp each read and write literals, and must agree.
#include <array>
#include <climits>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "engine/compare/compare.hpp"
#include "fuzz/shipped_headers.hpp"
#include "fuzz/target.hpp"
#include "spec/function.hpp"
#include "spec/shown_values.hpp"

namespace grader::fuzz {
namespace {

namespace authors = shipped::grader;

template <class T>
T read_by_driver(std::string_view literal) {
    shipped::input = literal;
    T value{};
    try {
        shipped::LiteralReader().read(value);
    } catch (const shipped::Exit&) {
        fail("the driver reads what the grader accepts", __FILE__, __LINE__);
    }
    return value;
}

template <class T>
std::string written_by_driver(const T& value) {
    char* bytes = nullptr;
    std::size_t size = 0;
    std::FILE* out = open_memstream(&bytes, &size);
    shipped::put(out, value);
    std::fclose(out);
    std::string literal(bytes, size);
    std::free(bytes);
    return literal;
}

template <class T>
std::optional<T> read_by_validator(std::string_view literal) {
    shipped::input = literal;
    try {
        return authors::Input().argument<T>();
    } catch (const shipped::Exit& exit) {
        REQUIRE(exit.code == authors::detail::exit_rejected);
        return std::nullopt;
    }
}

// A function that returns its argument must be right, whoever wrote the argument.
template <class T, Scalar scalar, int depth>
void require_agreement(std::string_view text, bool is_yaml) {
    const ValueType type{scalar, depth};
    std::string literal = clean_test_data(text);
    const std::optional<T> validated = read_by_validator<T>(literal);
    if (is_yaml) {
        literal = spec::read_literal(spec::yaml::parse(text, "cases.yaml"), type) + '\n';
    } else {
        spec::check_literals(literal, "one.in", {type});
    }
    const T value = read_by_driver<T>(literal);
    REQUIRE(!compare::compare_values(literal, written_by_driver(value), type, {}));
    REQUIRE(is_yaml || !validated || *validated == value);

    authors::Output generated;
    generated.argument(value);
    REQUIRE(read_by_driver<T>(generated.text()) == value);
    REQUIRE(read_by_validator<T>(generated.text()) == value);
}

// The first byte chooses the type.
void require_agreement_on(std::string_view input, bool is_yaml) {
    using std::vector;
    constexpr std::array types{require_agreement<vector<vector<int>>, Scalar::integer, 2>,
                               require_agreement<long long, Scalar::long_integer, 0>,
                               require_agreement<vector<double>, Scalar::real, 1>,
                               require_agreement<vector<bool>, Scalar::boolean, 1>,
                               require_agreement<vector<char>, Scalar::character, 1>,
                               require_agreement<vector<std::string>, Scalar::text, 1>};
    if (input.empty()) return;
    types.at(static_cast<unsigned char>(input[0]) % types.size())(input.substr(1), is_yaml);
}

const std::vector<std::string> literal_seeds{"0[[1, -2147483648], []]\n", "1-9223372036854775808",
                                             "2[1.5, -2e-300, 3]",        "3[true, false]",
                                             R"(4["a", "\n", "\u001f"])", R"(5["", "é\t\"\\"])"};

const Target literal_file_target(
    "literal-file", [](std::string_view input) { require_agreement_on(input, false); },
    literal_seeds);
const Target literal_yaml_target(
    "literal-yaml", [](std::string_view input) { require_agreement_on(input, true); },
    literal_seeds);

// What a statement shows becomes literals, which read as just as many values again.
void fuzz_shown_values(std::string_view bytes) {
    const Signature function{.name = "f",
                             .parameters = {{.name = "a"}, {.name = "b"}, {.name = "c"}}};
    const auto literals = spec::shown_literals(clean_text(bytes), function);
    if (!literals) return;
    const auto again = spec::shown_literals(join(*literals, "\n"));
    REQUIRE(again && again->size() == literals->size());
}

const Target shown_values_target("shown-values", fuzz_shown_values,
                                 {R"(f("a\n\"", {{1.5, -2e3}, {}}, 'x'))",
                                  R"(a = "é", b = [[1]], c = "y")", "\"\"\n[]\n'\\''\n",
                                  "[1, -2]"});

// The strict reader accepts one spelling of its integers and words.
void fuzz_validator(std::string_view text) {
    shipped::input = text;
    authors::Output again;
    try {
        authors::validate([&](authors::Input& in) {
            const int count = in.integer(0, 9, "count");
            again << count << ' ' << in.word("abc", 1, 5, "word");
            for (int i = 0; i < count; ++i) again << ' ' << in.integer(LLONG_MIN, LLONG_MAX, "n");
            in.end_line();
            const double share = in.real(0, 1, "share");
            REQUIRE(share >= 0 && share <= 1);
            in.end_line();
            in.line();
        });
        REQUIRE(again.text() == take_until(text, "\n"));
    } catch (const shipped::Exit& exit) {
        REQUIRE(exit.code == authors::detail::exit_rejected);
    }
}

const Target validator_target("validator", fuzz_validator, {"2 abc -5 70\n0.25\nany text\n"});

// The lenient reader sees the tokens that the grader's own comparison sees.
void fuzz_checker(std::string_view output) {
    shipped::input = output;
    authors::Tokens tokens("output", "output", authors::detail::exit_rejected);
    const std::vector<std::string> words = split_words(output);
    try {
        const long long integer = tokens.integer(-1000, LLONG_MAX, "n");
        REQUIRE(integer >= -1000 && parse_integer(words.at(0)) == integer);
        const double real = tokens.real(-1, 1e9, "x");
        REQUIRE(real >= -1 && real <= 1e9 && parse_number(words.at(1)) == real);
    } catch (const shipped::Exit& exit) {
        REQUIRE(exit.code == authors::detail::exit_rejected);
        return;
    }
    for (std::size_t i = 2; i < words.size(); ++i) REQUIRE(tokens.word("word") == words[i]);
    REQUIRE(tokens.at_end());
}

const Target checker_target("checker", fuzz_checker, {" -7\r\n1.5e3\tyes no \n\n"});

}  // namespace
}  // namespace grader::fuzz
