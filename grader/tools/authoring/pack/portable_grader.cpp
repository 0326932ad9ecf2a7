#include "tools/authoring/pack/portable_grader.hpp"

#include <link.h>
#include <sys/utsname.h>

#include <set>

#include "base/embedded.hpp"
#include "base/encoding.hpp"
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

// Those that uchardet names, and the others that Windows saves in.
constexpr std::string_view bundled_encodings = R"(
    UTF-16LE CP949 CP932 EUC-JP GBK GB18030 BIG5 EUC-TW KOI8-R IBM852 IBM855 IBM866 MAC-CYRILLIC
    MAC-CENTRALEUROPE TIS-620 VISCII CP874 CP1250 CP1251 CP1252 CP1253 CP1254 CP1255 CP1256 CP1257
    CP1258 ISO-8859-1 ISO-8859-2 ISO-8859-3 ISO-8859-4 ISO-8859-5 ISO-8859-6 ISO-8859-7 ISO-8859-8
    ISO-8859-9 ISO-8859-10 ISO-8859-11 ISO-8859-13 ISO-8859-15 ISO-8859-16)";

// iconv loads a library for each encoding as it needs it, and soon drops it again.
std::set<fs::path> libraries_with_converters(const std::string& named) {
    std::set<fs::path> paths;
    for (const std::string& encoding : split_words(std::string(bundled_encodings) + " " + named)) {
        transcode("", encoding.c_str(), "UTF-8");
        for (const fs::path& library : loaded_libraries()) paths.insert(library);
    }
    return paths;
}

// The lists that tell iconv which library converts what, as one.
std::string converter_list_in(const fs::path& folder) {
    std::string text = read_system_file(folder / "gconv-modules");
    for (const fs::path& file : list_folder(folder / "gconv-modules.d")) text += read_file(file);
    return text;
}

std::string system_name() {
    for (const std::string& line : split_lines(read_system_file("/etc/os-release"))) {
        if (line.starts_with("PRETTY_NAME="))
            return replace_all(line.substr(line.find('=') + 1), "\"", "");
    }
    return "Linux";
}

}  // namespace

void add_portable_grader(store::FileTree& tree, const std::string& encoding) {
    const fs::path root = portable_grader_folder;
    const auto add_text = [&](const char* name, std::string_view text, bool executable = false) {
        tree[root / name] = {store::Blob(std::string(text)), executable};
    };
    for (const fs::path& library : libraries_with_converters(encoding)) {
        const std::string name = library.filename();
        const bool is_loader =
            name.starts_with("ld-") || name.starts_with("ld64.") || name == "loader";
        tree[root / "lib" / (is_loader ? "loader" : name)] = {store::Blob::of_file(library),
                                                              is_loader};
        if (name == "UTF-16.so")
            add_text("lib/gconv-modules", converter_list_in(library.parent_path()));
    }
    if (!tree.contains(root / "lib/loader"))
        throw Fault(FaultKind::system, "cannot find this system's dynamic loader to pack");
    tree[root / "bin/grader"] = {store::Blob::of_file(own_executable()), true};

    utsname host{};
    uname(&host);
    add_text("grader", replace_all(asset("authoring/pack/launcher.sh"), "@MACHINE@", host.machine),
             true);
    add_text("install-compiler", asset("authoring/pack/install-compiler.sh"), true);
    add_text("NOTICE", std::string(asset("authoring/pack/notice.txt")) + system_name() + "\n");
    // The usual C++ .gitignore drops libraries and bin/, and Windows would change line ends.
    add_text(".gitignore", "!*\n");
    add_text(".gitattributes", "* -text\n");
}

}  // namespace grader::authoring
