#include "languages/cpp/build/runtime_objects.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/build/driver.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "languages/cpp/syntax/locales.hpp"

namespace grader::cpp {
namespace {

bool may_be_common_template(const std::string& name) {
    return name.starts_with("_Z") && name.find("St") <= 4 &&
           (contains(name, "5deque") || contains(name, "_Deque_base") || contains(name, "6vector"));
}

}  // namespace

bool is_unseen_call(const std::string& name) {
    const bool is_scan =
        name.ends_with("_scanf") || name.ends_with("_fscanf") || name.ends_with("_sscanf");
    if (name.starts_with("_Z") || name.starts_with("strto") || is_scan ||
        is_among(name,
                 "memcpy memmove memset memcmp strlen strcpy strcat strcmp printf fprintf sprintf "
                 "snprintf"))
        return false;
    return name.starts_with("str") || name.starts_with("mem") || name.starts_with("wcs") ||
           name.ends_with("printf") || name.ends_with("scanf") || name.ends_with("_chk") ||
           is_among(name, "gets fputs getline getdelim fread read write qsort bsearch bzero bcopy");
}

bool borrows_inline_code(const Symbols& symbols) {
    return std::ranges::any_of(symbols.needed, [&](const std::string& name) {
        return symbols.weak.contains(name) && !symbols.strong.contains(name) &&
               !name.starts_with("_ZT") && !may_be_common_template(name);
    });
}

bool has_unset_locals(const Symbols& symbols) {
    return symbols.needed.contains("grader_fill_byte");
}

store::Blob common_templates(Toolchain& toolchain, const HeaderSet& headers, const Flags& flags) {
    const std::string text = include_lines(headers) + "#define GRADER_TEMPLATE template\n" +
                             std::string(asset("cpp/common_templates.hpp"));
    return toolchain.compile_own("grader-templates.cpp", text, {followed_by(flags, {"-w"})});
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
    if ((symbols.defines("_Znwm") || symbols.defines("_ZdlPv")) && !request.is_checked &&
        uses_shadow_memory(request.check_flags))
        add("allocation.cpp");
    if (needed.contains("tmpfile") || needed.contains("tmpfile64") || needed.contains("tmpnam"))
        add("temporary_files.cpp");
    const auto moves_files = [](const std::string& name) {
        return name == "rename" || (contains(name, "filesystem") &&
                                    (contains(name, "copy") || contains(name, "rename")));
    };
    if (std::ranges::any_of(needed, moves_files)) add("file_calls.cpp");

    // Of the exercise's flags, only those about the machine bear on these.
    Flags flags = {"-std=gnu++17", "-O1", "-w", "-fno-builtin"};
    std::ranges::copy_if(link.flags, std::back_inserter(flags),
                         [](const std::string& flag) { return flag.starts_with("-m"); });
    std::vector<LinkInput> objects;
    objects.reserve(sources.size() + 1);
    for (const SourceFile& one : sources)
        objects.push_back({one.name + ".o", toolchain.compile_own(one.name, one.text, {flags})});
    if (request.function) {
        objects.push_back(
            {"grader-driver.o",
             toolchain.compile_own("grader-driver.cpp", driver_source(*request.function),
                                   {followed_by(link.flags, {"-w"})})});
        link.own_options.emplace_back("-Wl,--wrap=main");
    }
    if (!request.is_checked) return objects;
    if (std::ranges::any_of(needed, may_be_common_template))
        objects.push_back(
            {"grader-templates.o", common_templates(toolchain, {"deque", "vector"}, link.flags)});
    if (std::ranges::any_of(needed, is_unseen_call))
        link.own_options.emplace_back("-Wl,--defsym=grader_has_unseen_calls=1");
    link.own_options.emplace_back(
        "-Wl,--wrap=__cxa_begin_catch,--wrap=_ZSt17__istream_extractRSiPcl");
    link.flags.emplace_back("-fno-sanitize=all");  // Their libraries stay out.
    return objects;
}

}  // namespace grader::cpp
