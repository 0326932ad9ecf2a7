// One libFuzzer program for all targets. libFuzzer leaves options that start with -- to us.
//
//     fuzzer                                         lists the targets
//     fuzzer --target=NAME [--seeds=FOLDER] ARG...   fuzzes one, after writing its seeds there
#include <fmt/format.h>

#include <cstdint>
#include <cstdlib>

#include "base/errors.hpp"
#include "fuzz/target.hpp"

namespace grader::fuzz {
namespace {

const Target* chosen_target = nullptr;

std::string option_value(const std::vector<std::string>& words, std::string_view start) {
    for (const std::string& word : words) {
        if (word.starts_with(start)) return word.substr(start.size());
    }
    return {};
}

void write_seeds(const Target& target, const fs::path& folder) {
    int number = 0;
    for (const std::string& seed : target.seeds) {
        const fs::path file = folder / fmt::format("seed-{}", ++number);
        write_file(file, seed);
        try {
            target.run(seed);
        } catch (const InputError& error) {
            fmt::print(stderr, "{} is refused: {}\n", file.native(), error.what());
            std::exit(1);
        }
    }
}

void choose_target(const std::vector<std::string>& words) {
    const std::string name = option_value(words, "--target=");
    if (!all_targets().contains(name)) {
        for (const auto& target : all_targets()) fmt::print("{}\n", target.first);
        std::exit(words.empty() ? 0 : 2);
    }
    chosen_target = all_targets().at(name);
    const std::string seeds = option_value(words, "--seeds=");
    if (!seeds.empty()) write_seeds(*chosen_target, seeds);
}

void run_target(std::string_view input) {
    try {
        chosen_target->run(input);
    } catch (const InputError& error) {
        REQUIRE(!error.diagnostics().empty() && !error.diagnostics().front().cause.empty());
        REQUIRE(is_printable(error.what()));
    }
}

}  // namespace
}  // namespace grader::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer looks these names up.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    grader::fuzz::choose_target({*argv + 1, *argv + *argc});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    grader::fuzz::run_target({reinterpret_cast<const char*>(data), size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
