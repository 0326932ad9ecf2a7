#include "languages/cpp/build/runtime_objects.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/build/driver.hpp"
#include "languages/cpp/syntax/locales.hpp"

namespace grader::cpp {

bool has_unset_locals(const std::set<std::string>& needed) {
    return needed.contains("grader_fill_byte");
}

void add_runtime_objects(BuildSteps& steps, const BuildRequest& request, const Symbols& symbols,
                         std::vector<LinkInput>& inputs, StepSettings& link_settings) {
    StepSettings settings{link_settings.flags};
    settings.flags.emplace_back("-w");
    const auto add = [&](const std::string& name, std::string source) {
        inputs.push_back(
            {name + ".o", steps.compile_own(name + ".cpp", std::move(source), settings)});
    };
    std::vector<SourceFile> runtime = request.runtime;
    const std::set<std::string>& needed = symbols.needed;
    const bool fills_realloc = request.fills_memory && needed.contains("realloc") &&
                               !symbols.defines("realloc") && !symbols.defines("malloc") &&
                               !contains(join(link_settings.flags, " "), "wrap");
    if (fills_realloc) link_settings.own_options.emplace_back("-Wl,--wrap=malloc,--wrap=realloc");
    if (has_unset_locals(needed) || fills_realloc ||
        (request.fills_memory && needed.contains("time"))) {
        runtime.push_back(
            {"grader-luck.cpp",
             fmt::format("{}{}", fills_realloc ? "#define GRADER_FILLS_REALLOC\n" : "",
                         asset("cpp/luck.cpp"))});
    }
    const auto opens_locale = [](const std::string& name) {
        return name == "setlocale" || (name.starts_with("_ZNSt6localeC") && contains(name, "PKc"));
    };
    if (std::ranges::any_of(needed, opens_locale)) {
        runtime.push_back({"grader-locales.cpp", fmt::format("#define GRADER_STANDS_IN {}\n{}",
                                                             !makes_up_for_locales(request.sources),
                                                             asset("cpp/locales.cpp"))});
        link_settings.own_options.emplace_back("-Wl,--wrap=setlocale");
    }
    for (const SourceFile& source : runtime) {
        inputs.push_back({source.name + ".o", steps.compile_own(source.name, source.text,
                                                                {{"-std=gnu++17", "-O1", "-w"}})});
    }
    if (request.function) {
        add("grader-driver", driver_source(*request.function));
        link_settings.own_options.emplace_back("-Wl,--wrap=main");
    }
    if (needed.contains("tmpfile") || needed.contains("tmpfile64") || needed.contains("tmpnam"))
        add("grader-temporary-files", std::string(asset("cpp/temporary_files.cpp")));
    if (std::ranges::any_of(needed, [](const std::string& name) {
            return name == "rename" || (contains(name, "filesystem") &&
                                        (contains(name, "copy") || contains(name, "rename")));
        }))
        add("grader-file-calls", std::string(asset("cpp/file_calls.cpp")));
}

}  // namespace grader::cpp
