#include "authoring/bundle.hpp"

#include <link.h>
#include <sys/utsname.h>

#include "base/embedded.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"

namespace grader::authoring {
namespace {

std::vector<fs::path> loaded_libraries() {
    std::vector<fs::path> paths;
    dl_iterate_phdr(
        [](dl_phdr_info* library, std::size_t, void* found) {
            if (library->dlpi_name[0] == '/')
                static_cast<std::vector<fs::path>*>(found)->emplace_back(library->dlpi_name);
            return 0;
        },
        &paths);
    return paths;
}

// iconv loads these as it needs them; assets/pack/gconv-modules lists what each converts.
std::vector<fs::path> converters_beside(const fs::path& c_library) {
    const fs::path folder = fs::canonical(c_library).parent_path();
    std::vector<fs::path> paths;
    for (const char* name : {"UTF-16.so", "UHC.so", "libKSC.so", "CP1252.so", "ISO8859-1.so"}) {
        paths.push_back(fs::exists(folder / name) ? folder / name : folder / "gconv" / name);
    }
    return paths;
}

std::string system_name() {
    for (const std::string& line : split_lines(read_system_file("/etc/os-release"))) {
        if (line.starts_with("PRETTY_NAME="))
            return replace_all(line.substr(line.find('=') + 1), "\"", "");
    }
    return "Linux";
}

}  // namespace

void add_bundle(Parcel& parcel) {
    const fs::path root = bundle_folder;
    const auto add_text = [&](const char* name, std::string_view text, bool executable = false) {
        parcel[root / name] = {store::Blob(std::string(text)), executable};
    };
    for (const fs::path& library : loaded_libraries()) {
        const std::string name = library.filename();
        const bool is_loader =
            name.starts_with("ld-") || name.starts_with("ld64.") || name == "loader";
        parcel[root / "lib" / (is_loader ? "loader" : name)] = {store::Blob::of_file(library),
                                                                is_loader};
        if (!name.starts_with("libc.so")) continue;
        for (const fs::path& converter : converters_beside(library))
            parcel[root / "lib" / converter.filename()] = {store::Blob::of_file(converter)};
    }
    if (!parcel.contains(root / "lib/loader"))
        throw Fault(FaultKind::system, "cannot find this system's dynamic loader to pack");
    parcel[root / "bin/grader"] = {store::Blob::of_file(own_executable()), true};

    utsname host{};
    uname(&host);
    add_text("grader", replace_all(asset("authoring/pack/launcher.sh"), "@MACHINE@", host.machine),
             true);
    add_text("install-compiler", asset("authoring/pack/install-compiler.sh"), true);
    add_text("lib/gconv-modules", asset("authoring/pack/gconv-modules"));
    add_text("NOTICE", std::string(asset("authoring/pack/notice.txt")) + system_name() + "\n");
    // The usual C++ .gitignore drops libraries and bin/, and Windows would change line ends.
    add_text(".gitignore", "!*\n");
    add_text(".gitattributes", "* -text\n");
}

}  // namespace grader::authoring
