#include "tools/authoring/scaffold/seed.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/yaml/yaml.hpp"

namespace grader::authoring {
namespace {

std::size_t offset_of(const std::string& text, const Location& where) {
    std::size_t at = 0;
    for (int line = 1; line < where.line; ++line) at = text.find('\n', at) + 1;
    const auto continues_character = [](char c) { return (c & 0xc0) == 0x80; };
    for (int column = 1; column < where.column; ++column) {
        do ++at;
        while (continues_character(text[at]));
    }
    return at;
}

// The end of the last line that belongs to the entry whose key is at `start`.
std::size_t end_of_block_entry(const std::string& text, std::size_t start,
                               const std::string& indent) {
    std::size_t end = text.find('\n', start);
    while (end != std::string::npos &&
           std::string_view(text).substr(end + 1).starts_with(indent + " ")) {
        end = text.find('\n', end + 1);
    }
    return std::min(end, text.size());
}

bool has_seed(const std::string& cases, const std::string& seed) {
    try {
        return std::ranges::any_of(spec::yaml::parse(cases, "").entries(), [&](const auto& entry) {
            return entry.first.text() == "seed" && entry.second.text() == seed;
        });
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

std::string with_seed(std::string cases, const std::string& seed, const std::string& file) {
    const spec::yaml::Value root = spec::yaml::parse(cases, file);
    const auto entries = root.entries();
    const auto find = [&](std::string_view key) {
        return std::ranges::find(entries, key,
                                 [](const auto& entry) { return entry.first.text(); });
    };
    const auto old = find("seed");
    const auto anchor = old != entries.end() ? old : find("groups");
    if (anchor == entries.end()) root.fail("the file has no `groups`", "Add them.");

    const Location where = anchor->first.where();
    const std::size_t start = offset_of(cases, where);
    const std::string indent(static_cast<std::size_t>(where.column - 1), ' ');
    const bool in_braces = cases[offset_of(cases, root.where())] == '{';
    const std::string entry = fmt::format("seed: \"{}\"", seed);
    if (old == entries.end()) {
        cases.insert(start, entry + (in_braces ? ", " : "\n" + indent));
    } else if (!in_braces) {
        cases.replace(start, end_of_block_entry(cases, start, indent) - start, entry);
    } else if (old + 1 == entries.end()) {
        cases.replace(start, cases.rfind('}') - start, entry);
    } else {
        cases.replace(start, offset_of(cases, old[1].first.where()) - start, entry + ", ");
    }
    if (!has_seed(cases, seed)) {
        throw InputError(where, "a new seed cannot be written here",
                         "Give `seed` a line of its own, without an anchor.");
    }
    return cases;
}

}  // namespace grader::authoring
