#include "languages/cpp/memory/line_table.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "languages/cpp/build/compile_log.hpp"

namespace grader::cpp {

// Confined, since a student can shape what it reads. It answers each address with two lines.
std::vector<std::string> LineTable::run_addr2line(const std::string& addresses) const {
    if (addresses.empty() || sources_.files().empty()) return {};
    sandbox::Sandbox& sandbox = toolchain_.sandbox_with_compiler();
    const auto folder = sandbox.make_workspace();
    folder->put_file("program", program_.path());
    const sandbox::Run run =
        sandbox.run({.arguments = {toolchain_.compiler().addr2line, "-f", "-e", "program"},
                     .folder = folder->path(),
                     .readable = toolchain_.compiler().readable_to_compiler,
                     .limits = sandbox::toolchain_limits,
                     .role = sandbox::Role::toolchain},
                    Descriptor::in_memory(addresses));
    return split_lines(run.output.read_all());
}

std::vector<LineTable::Code> LineTable::look_up(const std::vector<std::uint64_t>& addresses) const {
    const std::lock_guard lock(mutex_);
    std::vector<Code*> unknown;
    std::string asked;
    for (const std::uint64_t address : addresses) {
        const auto [entry, is_new] = known_.try_emplace(address);
        if (!is_new) continue;
        unknown.push_back(&entry->second);
        asked += fmt::format("{:#x}\n", address);
    }
    const std::vector<std::string> answers = run_addr2line(asked);
    for (std::size_t i = 0; i < std::min(unknown.size(), answers.size() / 2); ++i) {
        std::string place = answers[2 * i + 1];
        place.erase(0, place.find("grader-src/"));
        *unknown[i] = {answers[2 * i],
                       place_in_sources(sources_.with_real_names(place), sources_.files())};
    }
    std::vector<Code> code(addresses.size());
    std::ranges::transform(addresses, code.begin(), [&](auto address) { return known_[address]; });
    return code;
}

std::string LineTable::with_lines(std::string_view log) const {
    std::vector<std::string> lines = split_lines(sources_.with_real_names(log));
    std::vector<std::string*> frames;
    std::vector<std::uint64_t> addresses;
    for (std::string& line : lines) {
        const std::vector<std::string> words = split_words(line);
        if (words.size() != 2 || !words[0].starts_with('#') || !words[1].starts_with("0x"))
            continue;
        frames.push_back(&(line = words[0]));
        addresses.push_back(std::strtoull(words[1].c_str(), nullptr, 16));
    }
    const std::vector<Code> code = look_up(addresses);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (const std::optional<Location>& line = code[i].line)
            *frames[i] += fmt::format(" {}:{}", printable_line(line->file), line->line);
    }
    return join(lines, "\n");
}

}  // namespace grader::cpp
