// Archives for tests.
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <string>
#include <vector>

namespace grader::intake {

struct PackedFile {
    std::string name;
    std::string content;
    std::string link;  // If not empty, the file is a symbolic link to this.
};

/// `ending` chooses the format, as ".zip" or ".tar.gz" do. `options` are libarchive's.
inline std::string packed(const std::string& ending, const std::vector<PackedFile>& files,
                          const char* options = "") {
    std::string bytes(1U << 20U, '\0');
    std::size_t used = 0;
    archive* writer = archive_write_new();
    archive_write_set_format_filter_by_ext(writer, ending.c_str());
    archive_write_set_options(writer, options);
    archive_write_set_passphrase(writer, "for encryption, if the options ask for it");
    archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
    for (const PackedFile& file : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, file.name.c_str());
        archive_entry_set_mode(entry, (file.link.empty() ? S_IFREG : S_IFLNK) | 0644);
        if (!file.link.empty()) archive_entry_set_symlink(entry, file.link.c_str());
        archive_entry_set_size(entry, static_cast<la_int64_t>(file.content.size()));
        archive_write_header(writer, entry);
        archive_write_data(writer, file.content.data(), file.content.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes.substr(0, used);
}

}  // namespace grader::intake
