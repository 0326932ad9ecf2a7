#include "course/intake/write_tar.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <memory>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace grader::intake {
namespace {

struct TarEnding {
    std::string_view text;
    int (*add_filter)(archive*);
};

const TarEnding* tar_ending_of(std::string_view name) {
    static constexpr std::array<TarEnding, 7> endings{{{".tar", archive_write_add_filter_none},
                                                       {".tar.gz", archive_write_add_filter_gzip},
                                                       {".tgz", archive_write_add_filter_gzip},
                                                       {".tar.bz2", archive_write_add_filter_bzip2},
                                                       {".tbz2", archive_write_add_filter_bzip2},
                                                       {".tar.xz", archive_write_add_filter_xz},
                                                       {".txz", archive_write_add_filter_xz}}};
    const std::string lower = to_lower(name);
    const auto* found = std::ranges::find_if(
        endings, [&](const TarEnding& ending) { return lower.ends_with(ending.text); });
    return found == endings.end() ? nullptr : found;
}

/// A tar of one file. libarchive's own writer would link all its formats, and so bring libxml2 and
/// ICU into every handout.
std::string plain_tar(const std::string& file, std::string_view content) {
    constexpr std::size_t block = 512;
    constexpr std::size_t checksum_at = 148;
    // The name, mode, user, group, size, time, blanks for the checksum, and the type.
    std::string tar = file;
    tar.resize(100);
    tar += fmt::format("0000644 0000000 0000000 {:011o} {:011o} {:8}0", content.size(),
                       std::time(nullptr), "");
    tar.resize(257);
    tar.append("ustar").append(1, '\0').append("00").resize(block);
    unsigned sum = 0;
    for (const char byte : tar) sum += static_cast<unsigned char>(byte);
    tar.replace(checksum_at, 7, fmt::format("{:06o}", sum) + '\0');
    tar += content;
    tar.resize((tar.size() + block - 1) / block * block + 2 * block);
    return tar;
}

la_ssize_t append_to_string(archive* /*tar*/, void* bytes, const void* more, std::size_t size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(more), size);
    return static_cast<la_ssize_t>(size);
}

}  // namespace

bool is_tar_name(std::string_view name) {
    return tar_ending_of(name) != nullptr;
}

std::string tar_of(std::string_view archive_name, const std::string& file,
                   std::string_view content) {
    const std::string plain = plain_tar(file, content);
    std::string bytes;
    const std::unique_ptr<archive, decltype(&archive_write_free)> tar(archive_write_new(),
                                                                      archive_write_free);
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    if (!tar || !entry) throw std::bad_alloc();
    archive_entry_set_mode(entry.get(), S_IFREG | 0644);
    archive_write_set_bytes_in_last_block(tar.get(), 1);
    if (archive_write_set_format_raw(tar.get()) != ARCHIVE_OK ||
        tar_ending_of(archive_name)->add_filter(tar.get()) != ARCHIVE_OK ||
        archive_write_open(tar.get(), &bytes, nullptr, append_to_string, nullptr) != ARCHIVE_OK ||
        archive_write_header(tar.get(), entry.get()) != ARCHIVE_OK ||
        archive_write_data(tar.get(), plain.data(), plain.size()) != std::ssize(plain) ||
        archive_write_close(tar.get()) != ARCHIVE_OK)
        throw Fault(FaultKind::system, "cannot write the archive " + printable_line(archive_name));
    return bytes;
}

}  // namespace grader::intake
