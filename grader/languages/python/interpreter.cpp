#include "languages/python/interpreter.hpp"

#include <fmt/format.h>

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace grader::python {
namespace {

constexpr const char* interpreter_path = "/usr/bin/python3";

Installation find_interpreter(sandbox::Sandbox& sandbox) {
    if (!fs::exists(interpreter_path))
        throw Fault(FaultKind::compiler,
                    fmt::format("{} was not found; install python3", interpreter_path));
    const sandbox::Run run = sandbox.run_trusted({interpreter_path, "--version"});
    if (!run.succeeded())
        throw Fault(FaultKind::compiler,
                    fmt::format("{} does not run: {}", interpreter_path, trim(run.log)));
    const std::string version(trim(run.output.read_all()));
    return {version, hash_of_parts({version, file_stamp(interpreter_path)})};
}

// A jail holds its own copy of each file, so it gets only the libraries that Python loads.
void furnish_jail(sandbox::Sandbox& sandbox) {
    const fs::path library = "/usr/lib" / fs::canonical(interpreter_path).filename();
    std::vector<std::string> ldd = {"/usr/bin/ldd", interpreter_path};
    for (const fs::path& module : list_folder(library / "lib-dynload")) ldd.push_back(module);
    // Ending a thread loads libgcc_s, which C++ programs need too.
    ldd.push_back(own_executable());
    std::vector<fs::path> files = {interpreter_path, library, "/etc/ld.so.cache"};
    for (const std::string& word : split_words(sandbox.run_trusted(ldd).output.read_all())) {
        if (word.starts_with("/lib") || word.starts_with("/usr/lib")) files.emplace_back(word);
    }
    sandbox.add_to_jail(files);
}

}  // namespace

std::vector<fs::path> system_files() {
    return {interpreter_path, "/etc/ld.so.cache", "/lib", "/lib64", "/usr/lib", "/usr/lib64"};
}

Interpreter::Interpreter(const Workshop& workshop)
    : installation_(find_interpreter(workshop.sandbox())), readable_([&workshop] {
          if (workshop.sandbox().containment() == Containment::uid)
              furnish_jail(workshop.sandbox());
          return system_files();
      }) {}

// -I would ignore PYTHONHASHSEED, and the order of a set of strings would then be left to luck.
Runnable Interpreter::runnable(const std::string& script, NamedFiles files,
                               std::vector<std::string> arguments) const {
    return {.language = &language(),
            .readable = readable_,
            .entry = store::Blob(std::string(asset("python/" + script))),
            .files = std::move(files),
            .interpreter = {interpreter_path, "-S", "-B", "-X", "utf8"},
            .arguments = std::move(arguments),
            .environment = {"PYTHONHASHSEED=0", "ONLINE_JUDGE=1"}};
}

}  // namespace grader::python
