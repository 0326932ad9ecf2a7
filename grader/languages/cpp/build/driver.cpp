#include "languages/cpp/build/driver.hpp"

#include <fmt/format.h>

#include <climits>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/syntax/signature.hpp"

namespace grader::cpp {
namespace {

// The file name that the compiler gives to errors in the call.
constexpr std::string_view call_site_name = "grader-call";

// `format` for each parameter, with its type for {0} and its name for {1}.
std::string each_parameter(const Signature& function, const char* format, const char* separator) {
    std::vector<std::string> parts;
    for (const Parameter& parameter : function.parameters)
        parts.push_back(fmt::format(fmt::runtime(format), type_name(parameter.type),
                                    "grader_arg" + std::to_string(parts.size())));
    return join(parts, separator);
}

std::string call_heading(const Signature& function) {
    return fmt::format("{} grader_call({})", type_name(function.result),
                       each_parameter(function, "{0}& {1}", ", "));
}

// A value that the result's type cannot hold is delivered as it is, and so is a wrong answer. Cut
// down, it could be the right one. A long double holds every integer of 64 bits.
std::string return_statement(ValueType type, const std::string& call) {
    if (type.depth > 0 || type.scalar == Scalar::text || type.scalar == Scalar::real)
        return fmt::format("return {};", call);
    const auto [least, most] = type.scalar == Scalar::boolean     ? std::pair(0LL, 1LL)
                               : type.scalar == Scalar::character ? std::pair(-128LL, 255LL)
                               : type.scalar == Scalar::integer
                                   ? std::pair(-1LL << 31, (1LL << 31) - 1)
                                   : std::pair(LLONG_MIN, LLONG_MAX);
    return fmt::format(
        "const long double {0} = {1}; "
        "if (!({0} >= {2}.0L && {0} <= {3}.0L && {0} == static_cast<long long>({0}))) "
        "grader_deliver_unfit({0}); return static_cast<{4}>(static_cast<long long>({0}));",
        "grader_value", call, least, most, type_name(type));
}

}  // namespace

std::string driver_source(const Signature& function) {
    return fmt::format(R"({}
{};
void grader_deliver_unfit(long double value) {{ std::fflush(stdout); std::_Exit(deliver(value)); }}
extern "C" int __wrap_main() {{ LiteralReader reader; {} return deliver(grader_call({})); }}
)",
                       asset("cpp/literals.hpp"), call_heading(function),
                       each_parameter(function, "{0} {1}{{}}; reader.read({1});", " "),
                       each_parameter(function, "{1}", ", "));
}

std::string call_source(const Signature& function) {
    // The blank lines end any line that was left continued; `#define int long long` is a habit.
    std::string text = "\n\n";
    for (const char* word : {"int", "long", "double", "bool", "char", "string", "vector"}) {
        text += fmt::format("#undef {}\n", word);
    }
    const std::string call =
        fmt::format("{}{}({})", function.class_name.empty() ? "" : function.class_name + "().",
                    function.name, each_parameter(function, "{1}", ", "));
    return text +
           fmt::format("#line 1 \"{}\"\nvoid grader_deliver_unfit(long double); {} {{ {} }}\n",
                       call_site_name, call_heading(function),
                       return_statement(function.result, call));
}

bool blames_call(std::string_view log) {
    return contains(log, call_site_name) || contains(log, "grader_call");
}

}  // namespace grader::cpp
