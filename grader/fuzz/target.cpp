#include "fuzz/target.hpp"

#include <cstdio>
#include <cstdlib>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "course/intake/testing.hpp"

namespace grader::fuzz {

Target::Target(const char* name, Function function, std::vector<std::string> samples)
    : run(function), seeds(std::move(samples)) {
    REQUIRE(!seeds.empty());
    REQUIRE(all_targets().emplace(name, this).second);
}

std::map<std::string, const Target*>& all_targets() {
    static std::map<std::string, const Target*> targets;
    return targets;
}

void fail(const char* property, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, property);
    std::abort();
}

bool is_printable(std::string_view text) {
    return printable(text) == text;
}

std::string_view take_until(std::string_view& input, std::string_view separator) {
    const std::string_view taken = input.substr(0, input.find(separator));
    input.remove_prefix(std::min(input.size(), taken.size() + separator.size()));
    return taken;
}

fs::path scratch_path(const fs::path& name) {
    static const ScratchFolder folder;
    return folder.path() / name;
}

fs::path scratch_file(const fs::path& name, std::string_view bytes) {
    fs::path file = scratch_path(name);
    // Emptying a file in place would make some file systems write it to the disk.
    fs::remove(file);
    write_file(file, bytes);
    return file;
}

fs::path scratch_archive(std::string_view listing) {
    std::vector<intake::PackedFile> files;
    take_until(listing, "=== ");
    while (!listing.empty()) {
        std::string_view content = take_until(listing, "=== ");
        const std::string_view name = take_until(content, "\n");
        files.push_back({std::string(name), std::string(content)});
    }
    return scratch_file("files.tar", intake::packed(".tar", files));
}

}  // namespace grader::fuzz
