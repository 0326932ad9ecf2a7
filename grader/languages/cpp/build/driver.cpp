#include "languages/cpp/build/driver.hpp"

#include <fmt/format.h>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/syntax/signature.hpp"

namespace grader::cpp {
namespace {

// The file name that the compiler gives to errors in the call.
constexpr std::string_view call_site_name = "grader-call";

std::string call_heading(const Signature& function) {
    std::vector<std::string> parameters;
    for (const Parameter& parameter : function.parameters) {
        parameters.push_back(
            fmt::format("{}& grader_arg{}", type_name(parameter.type), parameters.size()));
    }
    return fmt::format("{} grader_call({})", type_name(function.result), join(parameters, ", "));
}

std::string argument_list(const Signature& function) {
    std::vector<std::string> names;
    while (names.size() < function.parameters.size())
        names.push_back(fmt::format("grader_arg{}", names.size()));
    return join(names, ", ");
}

// A value that the result's type cannot hold is delivered as it is, and so is a wrong answer. Cut
// down, it could be the right one. A long double holds every integer of 64 bits.
std::string return_statement(ValueType type, const std::string& call) {
    if (type.depth > 0 || type.scalar == Scalar::text || type.scalar == Scalar::real)
        return fmt::format("return {};", call);
    const char* range =
        type.scalar == Scalar::boolean     ? "grader_value >= 0 && grader_value <= 1"
        : type.scalar == Scalar::character ? "grader_value >= -128 && grader_value <= 255"
        : type.scalar == Scalar::integer
            ? "grader_value >= -2147483648.0L && grader_value <= 2147483647.0L"
            : "grader_value >= -9223372036854775808.0L && grader_value <= 9223372036854775807.0L";
    return fmt::format(
        "const long double grader_value = {}; if (!({} && grader_value == static_cast<long "
        "long>(grader_value))) "
        "grader_deliver_unfit(grader_value); return static_cast<{}>(static_cast<long "
        "long>(grader_value));",
        call, range, type_name(type));
}

}  // namespace

std::string driver_source(const Signature& function) {
    std::string reads;
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        reads += fmt::format("    {0} grader_arg{1}{{}};\n    reader.read(grader_arg{1});\n",
                             type_name(function.parameters[i].type), i);
    }
    return fmt::format(
        "{}\n{};\nvoid grader_deliver_unfit(long double value) {{ "
        "std::_Exit(deliver_unfit(value)); }}\n"
        "extern \"C\" int __wrap_main() {{\n    LiteralReader reader;\n{}    return "
        "deliver(grader_call({}));\n}}\n",
        asset("cpp/literals.hpp"), call_heading(function), reads, argument_list(function));
}

std::string call_source(const Signature& function) {
    // The blank lines end any line that was left continued; `#define int long long` is a habit.
    std::string text = "\n\n";
    for (const char* word : {"int", "long", "double", "bool", "char", "string", "vector"}) {
        text += fmt::format("#undef {}\n", word);
    }
    const std::string call =
        fmt::format("{}{}({})", function.class_name.empty() ? "" : function.class_name + "().",
                    function.name, argument_list(function));
    return text +
           fmt::format("#line 1 \"{}\"\nvoid grader_deliver_unfit(long double); {} {{ {} }}\n",
                       call_site_name, call_heading(function),
                       return_statement(function.result, call));
}

bool blames_call(std::string_view log) {
    return contains(log, call_site_name) || contains(log, "grader_call");
}

}  // namespace grader::cpp
