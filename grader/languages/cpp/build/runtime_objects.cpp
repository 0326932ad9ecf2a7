#include "languages/cpp/build/runtime_objects.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/build/driver.hpp"
#include "languages/cpp/syntax/locales.hpp"

namespace grader::cpp {

bool has_unset_locals(const Symbols& symbols) {
    return symbols.needed.contains("grader_fill_byte");
}

std::vector<LinkInput> runtime_objects(Toolchain& toolchain, const BuildRequest& request,
                                       const Symbols& symbols, StepSettings& link) {
    const std::set<std::string>& needed = symbols.needed;
    std::vector<SourceFile> sources = request.runtime;
    const auto add = [&](const std::string& name, const std::string& macro = "") {
        sources.push_back({"grader-" + name, macro + std::string(asset("cpp/" + name))});
    };
    if (request.fills_memory && needed.contains("realloc") && !symbols.defines("realloc") &&
        !symbols.defines("malloc") && !contains(join(link.flags, " "), "wrap")) {
        add("luck.cpp", "#define GRADER_FILLS_REALLOC\n");
        link.own_options.emplace_back("-Wl,--wrap=malloc,--wrap=realloc");
    } else if (has_unset_locals(symbols) || (request.fills_memory && needed.contains("time"))) {
        add("luck.cpp");
    }
    const auto opens_locale = [](const std::string& name) {
        return name == "setlocale" || (name.starts_with("_ZNSt6localeC") && contains(name, "PKc"));
    };
    if (std::ranges::any_of(needed, opens_locale)) {
        add("locales.cpp",
            fmt::format("#define GRADER_STANDS_IN {}\n", !makes_up_for_locales(request.sources)));
        link.own_options.emplace_back("-Wl,--wrap=setlocale");
    }
    if (needed.contains("tmpfile") || needed.contains("tmpfile64") || needed.contains("tmpnam"))
        add("temporary_files.cpp");
    const auto moves_files = [](const std::string& name) {
        return name == "rename" || (contains(name, "filesystem") &&
                                    (contains(name, "copy") || contains(name, "rename")));
    };
    if (std::ranges::any_of(needed, moves_files)) add("file_calls.cpp");

    // Of the exercise's flags, only those about the machine bear on these.
    Flags flags = {"-std=gnu++17", "-O1", "-w"};
    std::ranges::copy_if(link.flags, std::back_inserter(flags),
                         [](const std::string& flag) { return flag.starts_with("-m"); });
    std::vector<LinkInput> objects;
    objects.reserve(sources.size() + 1);
    for (const SourceFile& one : sources)
        objects.push_back({one.name + ".o", toolchain.compile_own(one.name, one.text, {flags})});
    if (!request.function) return objects;
    objects.push_back({"grader-driver.o",
                       toolchain.compile_own("grader-driver.cpp", driver_source(*request.function),
                                             {followed_by(link.flags, {"-w"})})});
    link.own_options.emplace_back("-Wl,--wrap=main");
    return objects;
}

}  // namespace grader::cpp
