#include "languages/cpp/installed_library.hpp"

#include "base/text.hpp"

namespace grader::cpp {
namespace {

// An archive if there is one, since a program then needs nothing more to start.
std::optional<fs::path> library_file(const fs::path& prefix, const std::string& name) {
    std::vector<fs::path> folders = {prefix / "lib", prefix / "lib64"};
    for (const fs::path& folder : list_folder(prefix / "lib")) {
        if (contains(folder.filename().native(), "-linux-")) folders.push_back(folder);
    }
    for (const char* ending : {".a", ".so"}) {
        for (const fs::path& folder : folders) {
            std::error_code error;
            const fs::path file = folder / ("lib" + name + ending);
            if (fs::is_regular_file(file, error)) return file;
        }
    }
    return std::nullopt;
}

std::optional<InstalledLibrary> library_at(const Toolchain& toolchain, const fs::path& prefix,
                                           const std::string& header,
                                           const std::vector<std::string>& libraries) {
    InstalledLibrary found{prefix / "include" / header};
    Harness& needs = found.harness;
    Digest identity = file_stamp(found.header);
    if (identity.empty()) return std::nullopt;
    for (const std::string& name : libraries) {
        const std::optional<fs::path> file = library_file(prefix, name);
        if (!file) return std::nullopt;
        identity = hash_of_parts({identity, file_stamp(*file)});
        if (file->extension() == ".so") {
            // It may need the newer C++ library that lies beside it, which the program then loads.
            needs.link_options.insert(needs.link_options.end(),
                                      {*file, "-Wl,--allow-shlib-undefined",
                                       "-Wl,-rpath," + file->parent_path().native()});
            toolchain.workshop().sandbox().add_to_jail(
                {prefix == "/usr" ? *file : file->parent_path()});
            continue;
        }
        const Digest key = store::cache_key("library", {*file, file_stamp(*file)});
        const store::Cache& cache = toolchain.workshop().cache();
        const std::optional<store::Blob> kept = cache.find_file(key);
        needs.archives.push_back(
            {file->filename(), kept ? *kept : cache.keep_file(key, open_file(*file))});
    }
    if (prefix != "/usr" && prefix != "/usr/local") {
        needs.compile_options = {"-isystem", prefix / "include"};
        toolchain.workshop().sandbox().add_to_jail({prefix / "include"});
    }
    // So that no object outlives the headers that it was compiled with.
    needs.compile_options.push_back("-DGRADER_LIBRARY=" + hash_of(identity).substr(0, 16));
    return found;
}

}  // namespace

std::optional<InstalledLibrary> find_library(const Toolchain& toolchain, const std::string& header,
                                             const std::vector<std::string>& libraries) {
    for (const fs::path& prefix : toolchain.compiler().library_prefixes) {
        if (auto found = library_at(toolchain, prefix, header, libraries)) return found;
    }
    return std::nullopt;
}

}  // namespace grader::cpp
