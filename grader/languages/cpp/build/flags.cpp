#include "languages/cpp/build/flags.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::cpp {

Flags flags_for(const CompileSettings& settings) {
    Flags flags = {standard_flag(settings.standard), "-O2", "-DONLINE_JUDGE"};
    flags.insert(flags.end(), settings.flags.begin(), settings.flags.end());
    return flags;
}

Flags without_our_optimisation(Flags flags) {
    if (const auto ours = std::ranges::find(flags, "-O2"); ours != flags.end()) flags.erase(ours);
    return flags;
}

BuildRequest with_exact_lines(BuildRequest request) {
    std::erase_if(request.flags, [](const std::string& flag) {
        return flag.starts_with("-fsanitize") || flag.starts_with("-static") ||
               flag.starts_with("-flto") || flag == "-s";
    });
    request.check_flags = {"-O0", "-gdwarf-4", "-g1", "-w", "-no-pie", "-fno-omit-frame-pointer"};
    request.fills_memory = false;
    return request;
}

BuildRequest optimised(BuildRequest request) {
    std::erase(request.check_flags, "-O0");
    return request;
}

BuildRequest without_vector_checks(BuildRequest request) {
    std::erase(request.check_flags, address_sanitizer_flags().back());
    return request;
}

bool uses_shadow_memory(const Flags& flags) {
    return std::ranges::any_of(flags, [](const std::string& flag) {
        return flag.starts_with("-fsanitize=") &&
               (contains(flag, "address") || contains(flag, "thread") || contains(flag, "memory") ||
                contains(flag, "leak"));
    });
}

std::vector<std::filesystem::path> include_folders_in(const Flags& flags) {
    std::vector<std::filesystem::path> paths;
    for (std::size_t i = 0; i < flags.size(); ++i) {
        for (const std::string_view option : {"-I", "-isystem", "-iquote", "-idirafter"}) {
            if (!flags[i].starts_with(option)) continue;
            const bool is_apart = flags[i] == option && i + 1 < flags.size();
            paths.emplace_back(is_apart ? flags[i + 1] : flags[i].substr(option.size()));
        }
    }
    return paths;
}

}  // namespace grader::cpp
