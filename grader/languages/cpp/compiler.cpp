#include "languages/cpp/compiler.hpp"

#include <fmt/format.h>

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace grader::cpp {
namespace {

std::string setting(const char* name, const char* fallback) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? value : fallback;
}

std::optional<fs::path> find_program(const std::string& name, const std::string& search_path) {
    for (const std::string& folder : split(contains(name, "/") ? "" : search_path, ':')) {
        const fs::path candidate = fs::absolute(fs::path(folder) / name);
        std::error_code error;
        // ccache poses as g++, but could not reach its own folder from the sandbox.
        if (access(candidate.c_str(), X_OK) == 0 && fs::is_regular_file(candidate, error) &&
            fs::canonical(candidate, error).filename() != "ccache") {
            // The link's own name stays: clang++ behaves by it.
            return fs::canonical(candidate.parent_path()) / candidate.filename();
        }
    }
    return std::nullopt;
}

// As in "g++ (Debian 12.2.0-14) 12.2.0", then a copyright line. 0 for any other compiler.
std::int64_t gcc_release(const std::vector<std::string>& version) {
    const std::string_view number =
        trim(std::string_view(version[0]).substr(version[0].find(')') + 1));
    return contains(join(version, " "), "Free Software Foundation")
               ? parse_integer(number.substr(0, number.find('.'))).value_or(0)
               : 0;
}

// Those that exist, each once, with links resolved.
std::vector<fs::path> real_paths(const std::vector<fs::path>& paths) {
    std::set<fs::path> real;
    for (const fs::path& path : paths) {
        std::error_code error;
        const fs::path resolved = fs::canonical(path, error);
        if (!error) real.insert(resolved);
    }
    return {real.begin(), real.end()};
}

// The absolute paths that a tool's output names, as in "libc.so.6 => /lib/libc.so.6 (0x1)".
std::vector<fs::path> paths_named_in(const sandbox::Run& run) {
    std::vector<fs::path> paths;
    for (const std::string& word : split_words(run.output.read_all())) {
        if (word.starts_with('/')) paths.emplace_back(word.substr(0, word.find_first_of("(:")));
    }
    return paths;
}

// A compiler such as conda-forge's keeps a C library and a linker of its own there.
fs::path folder_of_target(const fs::path& compiler, const fs::path& prefix,
                          sandbox::Sandbox& sandbox) {
    const std::string answer = sandbox.run_trusted({compiler, "-dumpmachine"}).output.read_all();
    std::error_code error;
    const fs::path folder = prefix / trim(answer);
    return !trim(answer).empty() && fs::is_directory(folder / "bin", error) ? folder : "";
}

}  // namespace

Compiler find_compiler(sandbox::Sandbox& sandbox) {
    const std::string name = setting("GRADER_CXX", "g++");
    const std::optional<fs::path> path = find_program(name, setting("PATH", "/usr/bin:/bin"));
    if (!path) {
        throw Fault(
            FaultKind::compiler,
            fmt::format("the compiler {} was not found; install g++, or name one in GRADER_CXX",
                        name));
    }
    const sandbox::Run run = sandbox.run_trusted({*path, "--version"});
    const std::vector<std::string> lines = split_lines(run.output.read_all());
    if (!run.succeeded() || lines.empty()) {
        throw Fault(FaultKind::compiler,
                    fmt::format("the compiler {} does not run: {}", path->native(), trim(run.log)));
    }
    const fs::path prefix = fs::canonical(*path).parent_path().parent_path();
    const fs::path target = prefix == "/usr" ? "" : folder_of_target(*path, prefix, sandbox);
    // It links in less than half the time, but does not fit a compiler that brings its own linker.
    const fs::path gold = target.empty() ? "/usr/bin/ld.gold" : "";
    const std::int64_t release = gcc_release(lines);
    const bool is_clang = contains(lines[0], "clang");
    const std::vector<std::string> named = split(setting("GRADER_LIBRARIES", ""), ':');
    Compiler compiler{
        .path = *path,
        .version = lines[0],
        .identity = hash_of_parts({lines[0], *path, file_stamp(*path),
                                   file_stamp("/usr/include/features.h"), file_stamp(gold)}),
        .is_gcc = release >= 11,
        .library_prefixes = real_paths({named.begin(), named.end()}),
        .addr2line = find_program("addr2line", "/usr/bin:" + (prefix / "bin").native())
                         .value_or("/usr/bin/addr2line")};

    std::vector<fs::path> readable = {"/etc/ld.so.cache", "/lib",       "/lib64",
                                      "/usr/lib",         "/usr/lib64", prefix / "lib",
                                      prefix / "lib64"};
    for (const fs::path& other : compiler.library_prefixes) readable.push_back(other / "lib");
    compiler.readable_to_programs = real_paths(readable);
    if (prefix != "/usr") compiler.library_prefixes.push_back(prefix);
    compiler.library_prefixes.insert(compiler.library_prefixes.end(), {"/usr/local", "/usr"});
    for (const fs::path& other : compiler.library_prefixes) readable.push_back(other / "include");
    readable.insert(readable.end(), {*path, "/bin", "/usr/bin", "/usr/libexec", prefix / "bin",
                                     prefix / "libexec", target});
    compiler.readable_to_compiler = real_paths(readable);

    // -pipe, a scratch folder in memory, huge pages and a larger heap make compiling no faster.
    // Static linking saves about 1 ms a case, but costs 30 ms or more a build.
    if (compiler.is_gcc) {
        const fs::path shell = find_program("sh", "/usr/bin:/bin").value_or("/bin/sh");
        compiler.options = {"-fmax-errors=10", "-fdiagnostics-column-unit=byte", "-pass-exit-codes",
                            "-wrapper",
                            fmt::format("{},-c,\"$@\" || exit $(($? + {})),sh", shell.native(),
                                        status_of_failed_tool(0))};
        if (fs::exists(gold)) compiler.options.emplace_back("-fuse-ld=gold");
    }
    // Compiling and linking get the same flags, and under -Werror clang minds the unused ones.
    // It would also delete `while (1);`, and leave the verdict to whatever code comes next.
    if (is_clang) compiler.options = {"-Qunused-arguments", "-fno-finite-loops"};
    // Outside /usr, its C++ library may be newer than the system's.
    for (const fs::path& folder : real_paths({prefix / "lib64", prefix / "lib"})) {
        if (prefix != "/usr") compiler.options.push_back("-Wl,-rpath," + folder.native());
    }
    if (release >= 12 || is_clang) compiler.fill_flags = {"-ftrivial-auto-var-init=pattern"};
    // Even an unoptimised build then makes no call of std::move, which saves a tenth of its time.
    if (release >= 12) compiler.options.emplace_back("-ffold-simple-inlines");
    // Otherwise g++ drops what was written before a constructor started.
    if (release > 0) compiler.fill_flags.emplace_back("-flifetime-dse=1");
    return compiler;
}

std::vector<fs::path> files_used_by(const Compiler& compiler, sandbox::Sandbox& sandbox,
                                    const std::string& sanitizer) {
    std::vector<fs::path> files = {"/etc/ld.so.cache", "/usr/lib/locale/C.utf8",
                                   "/usr/lib/locale/C.UTF-8"};
    const auto add_named_by = [&](const std::vector<std::string>& arguments,
                                  std::string_view input = {}) {
        const std::vector<fs::path> named = paths_named_in(sandbox.run_trusted(arguments, input));
        files.insert(files.end(), named.begin(), named.end());
    };

    std::vector<std::string> ldd = {"/usr/bin/ldd", compiler.path};
    for (const char* tool : {"cc1plus", "collect2", "as", "ld", "ld.gold", "sh", "addr2line"}) {
        const std::string answer =
            sandbox.run_trusted({compiler.path, fmt::format("-print-prog-name={}", tool)})
                .output.read_all();
        if (const auto path = find_program(std::string(trim(answer)), "/usr/bin:/bin"))
            ldd.push_back(*path);
    }
    files.insert(files.end(), ldd.begin() + 1, ldd.end());
    for (const char* file :
         {"liblto_plugin.so", sanitizer == "address" ? "libasan.so" : "libubsan.so",
          "libstdc++.so"}) {
        add_named_by({compiler.path, fmt::format("-print-file-name={}", file)});
        ldd.push_back(files.back());
    }
    add_named_by(ldd);
    for (const std::string& flag :
         std::vector<std::string>{"-pie", "-no-pie", "-static", "-fsanitize=" + sanitizer}) {
        add_named_by({compiler.path, "-xc++", "-", "-Wl,--trace", "-pthread", flag},
                     "int main() {}");
    }

    // The include folders are the indented paths that -v lists.
    for (const std::string& line :
         split_lines(sandbox.run_trusted({compiler.path, "-xc++", "-E", "-v", "-"}).log)) {
        if (line.starts_with(" /") && fs::is_directory(line.substr(1)))
            files.emplace_back(line.substr(1));
    }
    // Any other folder that was named, such as the scratch folder, must stay outside.
    std::erase_if(files, [&](const fs::path& file) {
        std::error_code error;
        const fs::path real = fs::canonical(file, error);
        return std::ranges::none_of(compiler.readable_to_compiler,
                                    [&](const fs::path& root) { return is_within(real, root); });
    });
    return files;
}

}  // namespace grader::cpp
