#include "intake/write_tar.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace grader::intake {
namespace {

struct TarEnding {
    std::string_view text;
    int (*add_filter)(archive*);
};

// libarchive's own choice by the ending would link every format, and libxml2 with them.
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
    std::string bytes;
    const std::unique_ptr<archive, decltype(&archive_write_free)> tar(archive_write_new(),
                                                                      archive_write_free);
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    if (!tar || !entry) throw std::bad_alloc();
    archive_entry_set_pathname(entry.get(), file.c_str());
    archive_entry_set_mode(entry.get(), S_IFREG | 0644);
    archive_entry_set_size(entry.get(), std::ssize(content));
    archive_write_set_bytes_in_last_block(tar.get(), 1);
    if (archive_write_set_format_ustar(tar.get()) != ARCHIVE_OK ||
        tar_ending_of(archive_name)->add_filter(tar.get()) != ARCHIVE_OK ||
        archive_write_open(tar.get(), &bytes, nullptr, append_to_string, nullptr) != ARCHIVE_OK ||
        archive_write_header(tar.get(), entry.get()) != ARCHIVE_OK ||
        archive_write_data(tar.get(), content.data(), content.size()) != std::ssize(content) ||
        archive_write_close(tar.get()) != ARCHIVE_OK)
        throw Fault(FaultKind::system, "cannot write the archive " + printable_line(archive_name));
    return bytes;
}

}  // namespace grader::intake
