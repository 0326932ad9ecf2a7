#include "toolchain/build/driver.hpp"

#include <fmt/core.h>

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace grader::toolchain {
namespace {

// The file name that the compiler gives to errors in the call.
constexpr std::string_view call_site_name = "grader-call";

std::string call_heading(const Signature& function) {
    std::vector<std::string> parameters;
    for (const Parameter& parameter : function.parameters) {
        parameters.push_back(
            fmt::format("{}& grader_arg{}", to_string(parameter.type), parameters.size()));
    }
    return fmt::format("{} grader_call({})", to_string(function.result), join(parameters, ", "));
}

std::string argument_list(const Signature& function) {
    std::vector<std::string> names;
    while (names.size() < function.parameters.size())
        names.push_back(fmt::format("grader_arg{}", names.size()));
    return join(names, ", ");
}

}  // namespace

std::string driver_source(const Signature& function) {
    std::string reads;
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        reads += fmt::format("    {0} grader_arg{1}{{}};\n    reader.read(grader_arg{1});\n",
                             to_string(function.parameters[i].type), i);
    }
    return fmt::format(
        "{}\n{};\nextern \"C\" int __wrap_main() {{\n    LiteralReader reader;\n{}    return "
        "deliver(grader_call({}));\n}}\n",
        asset("toolchain/literals.hpp"), call_heading(function), reads, argument_list(function));
}

std::string call_source(const Signature& function) {
    // The blank lines end any line that was left continued; `#define int long long` is a habit.
    std::string text = "\n\n";
    for (const char* word : {"int", "long", "double", "bool", "char", "string", "vector"}) {
        text += fmt::format("#undef {}\n", word);
    }
    return text + fmt::format("#line 1 \"{}\"\n{} {{ return {}({}); }}\n", call_site_name,
                              call_heading(function), function.name, argument_list(function));
}

bool blames_call(std::string_view log) {
    return contains(log, call_site_name) || contains(log, "grader_call");
}

}  // namespace grader::toolchain
