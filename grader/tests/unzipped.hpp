// Reading the zip files that the grader writes.
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <map>
#include <memory>
#include <string>

namespace grader::e2e {

using ZipFiles = std::map<std::string, std::string>;

inline ZipFiles unzipped(const std::string& bytes) {
    const std::unique_ptr<archive, decltype(&archive_read_free)> zip(archive_read_new(),
                                                                     archive_read_free);
    archive_read_support_format_zip(zip.get());
    archive_read_open_memory(zip.get(), bytes.data(), bytes.size());
    ZipFiles files;
    for (archive_entry* entry = nullptr;
         archive_read_next_header(zip.get(), &entry) == ARCHIVE_OK;) {
        std::string& text = files[archive_entry_pathname(entry)];
        text.resize(static_cast<std::size_t>(archive_entry_size(entry)));
        archive_read_data(zip.get(), text.data(), text.size());
    }
    return files;
}

}  // namespace grader::e2e
