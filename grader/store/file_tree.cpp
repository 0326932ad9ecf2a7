#include "store/file_tree.hpp"

#include <minizip/zip.h>

#include <memory>

#include "base/errors.hpp"
#include "base/interrupt.hpp"

namespace grader::store {

void write_folder(const FileTree& tree, const fs::path& target,
                  const std::vector<fs::path>& owned) {
    const fs::path folder = fs::weakly_canonical(fs::absolute(target));
    const fs::path beside = fs::exists(folder) ? folder : (folder / "").parent_path().parent_path();
    make_folders(beside);
    const ScratchFolder stage(beside, ".pack-");
    for (const auto& [name, file] : tree) {
        throw_if_interrupted();
        write_atomically(stage.path() / name, file.content.open());
        if (file.executable) fs::permissions(stage.path() / name, fs::perms{0755});
    }
    // From here on there is nothing left to run out of.
    for (const fs::path& name : owned) remove_tree(folder / name);
    for (const auto& entry : tree) {
        make_folders((folder / entry.first).parent_path());
        fs::rename(stage.path() / entry.first, folder / entry.first);
    }
}

// With minizip, since libarchive's writer would bring libxml2 and ICU into every handout.
void write_zip(const FileTree& tree, const fs::path& target, const std::string& comment) {
    const ScratchFolder scratch;
    const fs::path draft = scratch.path() / "draft.zip";
    const auto close_zip = [](zipFile zip) { return zipClose(zip, nullptr); };
    std::unique_ptr<void, decltype(close_zip)> zip(zipOpen64(draft.c_str(), APPEND_STATUS_CREATE));
    const auto require_written = [&](int status) {
        if (status != ZIP_OK) throw_errno("write " + target.string());
    };
    constexpr uLong made_on_unix = 0x0314;
    constexpr uLong utf8_names = 0x0800;
    constexpr int memory_level = 8;
    for (const auto& [name, file] : tree) {
        throw_if_interrupted();
        const std::string content = file.content.read();
        const zip_fileinfo info{.tmz_date = {.tm_mday = 1, .tm_year = 1980},
                                .external_fa = (file.executable ? 0100755UL : 0100644UL) << 16U};
        require_written(zipOpenNewFileInZip4(zip.get(), name.c_str(), &info, nullptr, 0, nullptr, 0,
                                             nullptr, Z_DEFLATED, Z_DEFAULT_COMPRESSION, 0,
                                             -MAX_WBITS, memory_level, Z_DEFAULT_STRATEGY, nullptr,
                                             0, made_on_unix, utf8_names));
        require_written(
            zipWriteInFileInZip(zip.get(), content.data(), static_cast<unsigned>(content.size())));
        require_written(zipCloseFileInZip(zip.get()));
    }
    require_written(zipClose(zip.release(), comment.c_str()));
    write_atomically(target, open_file(draft));
}

// A zip ends with its comment.
bool has_zip_comment(const fs::path& file, std::string_view comment) {
    const Descriptor zip = open_file(file);
    const std::uint64_t size = zip.size().count;
    return size > comment.size() && zip.read_at(size - comment.size(), {comment.size()}) == comment;
}

}  // namespace grader::store
