#include "languages/cpp/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "languages/cpp/build/driver.hpp"
#include "languages/cpp/build/program_builder.hpp"
#include "languages/cpp/build/solution_step.hpp"
#include "languages/cpp/parts.hpp"

namespace grader::cpp {

Toolchain::Toolchain(const Workshop& workshop)
    : workshop_(workshop),
      compiler_([this] { return find_compiler(workshop_.sandbox()); }),
      sandbox_with_compiler_([this] {
          sandbox::Sandbox& sandbox = workshop_.sandbox();
          if (sandbox.containment() == Containment::uid)
              sandbox.add_to_jail(files_used_by(compiler(), sandbox));
          return &sandbox;
      }),
      readable_to_programs_([this] {
          sandbox_with_compiler();
          return compiler().readable_to_programs;
      }) {}

std::optional<Runnable> Toolchain::runnable(const std::optional<store::Blob>& binary) const {
    if (!binary) return std::nullopt;
    return Runnable{&language(), readable_to_programs_, *binary};
}

bool Toolchain::compiler_can_read(const fs::path& path) const {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    const auto holds_it = [&](const fs::path& root) { return is_within(real, root); };
    return path.is_absolute() && std::ranges::any_of(compiler().readable_to_compiler, holds_it) &&
           !sandbox_with_compiler().hides(path);
}

// -pipe, a scratch folder in memory, huge pages and a larger heap make compiling no faster. Static
// linking saves about 1 ms a case, but costs 30 ms or more a build.
sandbox::Command Toolchain::compiler_command(const sandbox::Folder& folder,
                                             const std::vector<std::string>& inputs,
                                             const std::vector<std::string>& flags) const {
    std::vector<std::string> arguments = {compiler().path, "-o", "product"};
    if (compiler().is_gcc) {
        arguments.insert(arguments.end(), {"-fmax-errors=10", "-fdiagnostics-column-unit=byte"});
        if (compiler().has_gold) arguments.emplace_back("-fuse-ld=gold");
        const std::vector<std::string> reporting = flags_to_report_status(compiler());
        arguments.insert(arguments.end(), reporting.begin(), reporting.end());
    }
    // Compiling and linking get the same flags, and under -Werror clang minds the unused ones.
    // It would also delete `while (1);`, and leave the verdict to whatever code comes next.
    if (contains(compiler().version, "clang"))
        arguments.insert(arguments.end(), {"-Qunused-arguments", "-fno-finite-loops"});
    for (const fs::path& folder_of_libraries : compiler().own_libraries)
        arguments.push_back("-Wl,-rpath," + folder_of_libraries.native());
    arguments.insert(arguments.end(), inputs.begin(), inputs.end());
    arguments.insert(arguments.end(), flags.begin(), flags.end());  // Last, for any -l.
    return {.arguments = arguments,
            .folder = folder.path(),
            .readable = compiler().readable_to_compiler,
            .limits = sandbox::toolchain_limits,
            .role = sandbox::Role::toolchain};
}

void Toolchain::expect(std::function<std::vector<BuildRequest>()> requests) {
    if (!requests) return headers_.expect(nullptr);
    headers_.expect([this, coming = std::move(requests)] {
        const LogPause quiet;  // The files are read again when their time comes.
        std::vector<PlannedCompile> planned;
        std::set<Digest> seen;
        for (const BuildRequest& request : coming()) {
            if (languages_of(request.sources)[0] != &language()) continue;
            const std::vector<SourceFile> files = request.all_files();
            const Staging staging(files, request.prelude);
            const std::string call = request.function ? call_source(*request.function) : "";
            const Flags flags = working_flags(steps_, request);
            for (std::size_t file = 0; file < request.sources.size(); ++file) {
                if (!language().is_source(request.sources[file].name)) continue;
                const Unit unit = staging.unit(file, call);
                const std::string& text = unit.files[0].text;
                const bool is_new = seen.insert(hash_of(text)).second &&
                                    !steps_.is_compiled(filled(unit, request), flags);
                planned.push_back({flags, is_new ? unit.leading_includes : HeaderSet()});
            }
        }
        return planned;
    });
}

Build Toolchain::build(const BuildRequest& request) {
    return build_program(steps_, request);
}

}  // namespace grader::cpp
