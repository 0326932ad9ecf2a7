#include "languages/cpp/memory/stack_lines.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {

std::vector<CodeAddress> look_up_addresses(const Toolchain& toolchain, const store::Blob& program,
                                           const std::vector<std::string>& addresses) {
    std::vector<CodeAddress> found(addresses.size());
    if (addresses.empty()) return found;
    sandbox::Sandbox& sandbox = toolchain.sandbox_with_compiler();
    const auto folder = sandbox.make_workspace();
    folder->put_file("program", program.path());
    // Confined, since a student can shape what it reads.
    const sandbox::Run run =
        sandbox.run({.arguments = {toolchain.compiler().addr2line, "-f", "-e", "program"},
                     .folder = folder->path(),
                     .readable = toolchain.compiler().readable_to_compiler,
                     .limits = sandbox::toolchain_limits,
                     .role = sandbox::Role::toolchain},
                    Descriptor::in_memory(join(addresses, "\n") + "\n"));
    const std::vector<std::string> lines = split_lines(run.output.read_all());
    for (std::size_t i = 0; i < std::min(found.size(), lines.size() / 2); ++i) {
        const std::string& place = lines[2 * i + 1];
        found[i] = {lines[2 * i], place.substr(std::min(place.find("grader-src/"), place.size()))};
    }
    return found;
}

// The sanitizer could do this itself, but not in a jail, where it cannot find its own program, and
// clang's needs another process for it.
std::string with_source_lines(const Toolchain& toolchain, const store::Blob& program,
                              std::string_view log) {
    constexpr std::size_t most_frames = 600;
    std::vector<std::string> lines = split_lines(log);
    std::vector<std::string*> frames;
    std::vector<std::string> addresses;
    for (std::string& line : lines) {
        const std::vector<std::string> words = split_words(line);
        if (words.size() != 2 || !words[0].starts_with('#') || !words[1].starts_with("0x") ||
            frames.size() == most_frames)
            continue;
        frames.push_back(&line);
        addresses.push_back(words[1]);
    }
    const std::vector<CodeAddress> found = look_up_addresses(toolchain, program, addresses);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (!found[i].place.empty()) *frames[i] = split_words(*frames[i])[0] + " " + found[i].place;
    }
    return join(lines, "\n");
}

Finding leak_finding(std::string_view stacks, std::size_t blocks, Bytes lost,
                     const std::vector<SourceFile>& sources) {
    const std::optional<Location> place = place_in_sources(stacks, sources);
    Finding finding = finding_at(FindingKind::memory_leak, place.value_or(Location()), sources);
    finding.message =
        finding.where.line > 0 ? Message("finding.leak") : Message("finding.leak_from_test");
    finding.hint = Message("hint.leak");
    finding.detail =
        Message("detail.leak",
                {{"size", Message("size.bytes", {{"count", lost.count}})}, {"count", blocks}});
    return finding;
}

}  // namespace grader::cpp
