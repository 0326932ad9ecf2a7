// Comparing output folders of the exercise `sum`, timings aside.
#pragma once

#include <regex>

#include "tests/harness.hpp"

namespace grader::e2e {

/// Every file of an output folder, without what was measured. The ledger has times, too.
inline std::map<std::string, std::string> untimed_contents(const fs::path& folder) {
    const std::regex measured(R"re("(cpu_ms|memory_kb)": ?[0-9.]+)re");
    std::map<std::string, std::string> contents;
    for (const std::string& file : files_under(folder)) {
        const std::string text = file == "ledger.sqlite" ? "" : read_file(folder / file);
        contents[file] = file.ends_with("sum.json") ? std::regex_replace(text, measured, "") : text;
    }
    return contents;
}

}  // namespace grader::e2e
