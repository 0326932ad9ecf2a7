#include "course/intake/commit_date.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::intake {
namespace {

constexpr Bytes largest_commit = kib(64);
constexpr std::size_t id_bytes = 20;
constexpr int longest_delta_chain = 50;

[[noreturn]] void fail_git() {
    throw InputError({".git"}, "the commit cannot be read");
}

std::optional<FileNode> git_node(std::optional<FileNode> node, std::string_view path) {
    for (const std::string& part : split(path, '/')) {
        if (node) node = node_in(*node, part);
    }
    return node;
}

std::string git_file(const FileNode& git, std::string_view path) {
    const std::optional<FileNode> file = git_node(git, path);
    return file ? read_node(*file, mib(4)) : "";
}

std::string head_commit(const FileNode& git) {
    std::string head(trim(git_file(git, "HEAD")));
    if (!head.starts_with("ref: ")) return head;
    const std::string branch = head.substr(5);
    std::string id(trim(git_file(git, branch)));
    if (!id.empty()) return id;
    for (const std::string& line : split_lines(git_file(git, "packed-refs"))) {
        if (line.ends_with(" " + branch)) return line.substr(0, line.find(' '));
    }
    fail_git();
}

// As much of the start as fits in largest_commit.
std::string inflated(std::string_view packed) {
    std::string text(largest_commit.count, '\0');
    uLongf size = text.size();
    const int status = uncompress(reinterpret_cast<Bytef*>(text.data()), &size,
                                  reinterpret_cast<const Bytef*>(packed.data()), packed.size());
    if (status != Z_OK && status != Z_BUF_ERROR) fail_git();
    text.resize(size);
    return text;
}

std::uint64_t take_byte(std::string_view& bytes) {
    if (bytes.empty()) fail_git();
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    return byte;
}

// Each byte's top bit says that another follows.
void skip_size(std::string_view& bytes) {
    while (take_byte(bytes) >= 0x80) continue;
}

std::string patched(std::string_view base, std::string_view delta) {
    skip_size(delta);
    skip_size(delta);
    std::string text;
    while (!delta.empty() && text.size() < largest_commit.count) {
        const std::uint64_t command = take_byte(delta);
        if (command < 0x80) {
            for (std::uint64_t i = 0; i < command; ++i) text += static_cast<char>(take_byte(delta));
            continue;
        }
        std::uint64_t fields = 0;  // Four bytes of offset, then three of length.
        for (unsigned bit = 0; bit < 7; ++bit) {
            if ((command >> bit & 1U) != 0) fields |= take_byte(delta) << (8 * bit);
        }
        const std::uint64_t offset = fields & 0xffffffffU;
        if (offset > base.size()) fail_git();
        text += base.substr(offset, fields >> 32U);
    }
    return text;
}

std::string packed_commit(const FileNode& pack, std::uint64_t offset, int depth) {
    enum : std::uint64_t { commit = 1, offset_delta = 6 };
    const std::string stored = read_node(pack, largest_commit, offset);
    std::string_view bytes = stored;
    std::string_view first = stored;
    const std::uint64_t type = take_byte(first) >> 4U & 7U;
    skip_size(bytes);
    if (type == commit) return inflated(bytes);
    if (type != offset_delta || depth == longest_delta_chain) fail_git();
    std::uint64_t byte = take_byte(bytes);
    std::uint64_t distance = byte & 0x7fU;
    while (byte >= 0x80) {
        byte = take_byte(bytes);
        distance = (distance + 1) << 7U | (byte & 0x7fU);
    }
    return patched(packed_commit(pack, offset - distance, depth + 1), inflated(bytes));
}

// From a pack's index of version 2: a header, 256 counts, then ids, checksums and offsets.
std::optional<std::uint64_t> offset_in_pack(std::string_view index, const std::string& id) {
    const auto word_at = [&](std::size_t at) {
        std::string_view bytes = index.substr(std::min(at, index.size()));
        std::uint64_t word = 0;
        for (int i = 0; i < 4; ++i) word = word << 8U | take_byte(bytes);
        return word;
    };
    constexpr std::size_t ids = 8 + 256 * 4;
    std::string raw;
    for (std::size_t at = 0; at < id.size(); at += 2)
        raw += static_cast<char>(std::stoi(id.substr(at, 2), nullptr, 16));
    const std::size_t found = index.find(raw, ids);
    if (word_at(4) != 2 || found == std::string_view::npos) return std::nullopt;
    return word_at(ids + word_at(ids - 4) * (id_bytes + 4) + (found - ids) / id_bytes * 4);
}

std::string commit_text(const FileNode& git, const std::string& id) {
    if (id.size() != 2 * id_bytes || id.find_first_not_of("0123456789abcdef") != std::string::npos)
        fail_git();
    const std::string loose =
        git_file(git, fmt::format("objects/{}/{}", id.substr(0, 2), id.substr(2)));
    if (!loose.empty()) return inflated(loose);
    const std::optional<FileNode> packs = git_node(git, "objects/pack");
    if (!packs) fail_git();
    for (const FileNode& index : nodes_in(*packs)) {
        if (!index.name.ends_with(".idx")) continue;
        const auto offset = offset_in_pack(read_node(index, mib(4)), id);
        const auto pack = node_in(*packs, replace_all(index.name, ".idx", ".pack"));
        if (offset && pack) return packed_commit(*pack, *offset, 0);
    }
    fail_git();
}

}  // namespace

std::optional<Instant> commit_date(const FileNode& repository) {
    const std::optional<FileNode> git = node_in(repository, ".git");
    if (!git) return std::nullopt;
    constexpr std::int64_t year_9999 = 253'370'764'800;
    try {
        for (const std::string& line : split_lines(commit_text(*git, head_commit(*git)))) {
            const std::vector<std::string> words = split_words(line);
            if (!line.starts_with("committer ") || words.size() < 3) continue;
            const std::int64_t seconds = parse_integer(words[words.size() - 2]).value_or(-1);
            if (seconds < 0 || seconds > year_9999) break;
            return Instant(std::chrono::seconds(seconds));
        }
    } catch (const InputError&) {
        return std::nullopt;  // The sources can be graded all the same.
    }
    return std::nullopt;
}

}  // namespace grader::intake
