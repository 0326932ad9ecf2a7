#include "toolchain/toolchain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/embedded.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "sandbox/machine.hpp"
#include "toolchain/driver.hpp"

namespace grader::toolchain {
namespace {

// The machine's troubles also end a compile. The log alone proves none, since a source can make
// the compiler say anything.
bool hints_at_machine_trouble(const std::string& log) {
    return std::ranges::any_of(
        std::array{"No space left on device", "Disk quota exceeded", "cannot execute '",
                   "Resource temporarily unavailable", "Input/output error", "Too many open files",
                   "Read-only file system"},
        [&](const char* phrase) { return contains(log, phrase); });
}

// Writing is the only test that also sees a quota.
void require_room(const sandbox::Folder& folder) {
    folder.put("room", std::string(sandbox::toolchain_limits.output.count / 4, '\0'));
}

bool lacked_memory(const sandbox::Run& run) {
    return run.ending == sandbox::Ending::memory_limit || contains(run.log, "memory exhausted") ||
           contains(run.log, "out of memory allocating");
}

// A line of the driver's own. A source's #error comes behind its file name.
bool was_killed(const sandbox::Run& run) {
    const auto tells_of_kill = [](const std::string& line) {
        const std::string_view said =
            std::string_view(line).substr(std::min(line.find(':'), line.size()));
        return said.starts_with(": fatal error: Killed signal") ||
               said.starts_with(": fatal error: ld terminated with signal 9");
    };
    return run.ending != sandbox::Ending::exited ||
           (run.code != 0 && std::ranges::any_of(split_lines(run.log), tells_of_kill));
}

// The compiler calls a broken limit an internal error.
std::optional<std::string> broken_limit(const sandbox::Run& run) {
    const Limits& limits = sandbox::toolchain_limits;
    if (run.ending == sandbox::Ending::output_limit ||
        contains(run.log, "File size limit exceeded")) {
        return fmt::format(
            "the compiled program is larger than {}; a large array with an initial value is stored "
            "in it whole",
            to_string(limits.output));
    }
    if (lacked_memory(run)) {
        return fmt::format("compiling needed more than {} of memory", to_string(limits.memory));
    }
    if (run.ending == sandbox::Ending::wall_limit || run.cpu > scaled(limits.time, 0.95)) {
        return fmt::format("compiling took more than {}", to_string(limits.time));
    }
    return std::nullopt;
}

Digest log_key_of(const Digest& key) {
    return store::cache_key("build log", {key});
}

// One -include serves all the units of a compile.
HeaderSet shared_includes(const Layout& layout) {
    std::optional<HeaderSet> shared;
    for (const StagedFile& file : layout.files) {
        if (!file.is_unit) continue;
        const HeaderSet own = leading_includes(file.text);
        if (!shared) shared = own;
        std::erase_if(*shared, [&](const std::string& header) { return !own.contains(header); });
    }
    return shared.value_or(HeaderSet());
}

Layout single_file(std::string text) {
    return lay_out({{"grader.cpp", std::move(text)}}, {});
}

}  // namespace

std::vector<std::string> flags_for(const CompileSettings& settings) {
    std::vector<std::string> flags = {"-std=" + settings.standard, "-O2", "-DONLINE_JUDGE"};
    flags.insert(flags.end(), settings.flags.begin(), settings.flags.end());
    return flags;
}

Toolchain::Toolchain(std::size_t jobs, std::optional<fs::path> cache_folder)
    : jobs_(jobs),
      sandbox_([jobs] { return std::make_unique<sandbox::Sandbox>(jobs); }),
      cache_([this, folder = std::move(cache_folder)] { return open_cache(folder); }),
      compiler_([this] { return find_compiler(sandbox()); }),
      furnished_([this] {
          if (sandbox().containment() == Containment::uid)
              sandbox().add_to_jail(files_used_by(compiler(), sandbox()));
          return &sandbox();
      }) {}

std::unique_ptr<store::Cache> Toolchain::open_cache(const std::optional<fs::path>& folder) {
    if (folder) return std::make_unique<store::Cache>(*folder);
    try {
        const fs::path own = store::default_cache_folder();
        if (!own.empty()) return std::make_unique<store::Cache>(own);
    } catch (const Fault&) {  // A read-only home is usual in containers, and costs only speed.
    }
    return std::make_unique<store::Cache>(passing_cache_.emplace().path());
}

void Toolchain::require_out_of_reach(const std::vector<fs::path>& secrets) const {
    for (const fs::path& secret : secrets) {
        for (const fs::path& root : compiler().readable_to_compiler) {
            if (!is_within(fs::weakly_canonical(fs::absolute(secret)), root)) continue;
            throw InputError(
                {secret},
                fmt::format("submissions could read this, since the compiler needs all of {}",
                            root.native()),
                "Move it to another folder.");
        }
    }
}

sandbox::Command Toolchain::compiler_command(const sandbox::Folder& folder,
                                             const std::vector<std::string>& inputs,
                                             const std::vector<std::string>& flags) const {
    std::vector<std::string> arguments = {compiler().path, "-o", "product"};
    if (compiler().is_gcc) {
        arguments.insert(arguments.end(), {"-fmax-errors=10", "-fdiagnostics-column-unit=byte"});
        if (compiler().has_gold) arguments.emplace_back("-fuse-ld=gold");
    }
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

Toolchain::Outcome Toolchain::compile(const Layout& layout, const std::vector<std::string>& flags,
                                      const std::optional<store::Blob>& driver, const Digest& key,
                                      const sandbox::Folder* headers) const {
    const auto folder = furnished_sandbox().make_workspace();
    std::vector<std::string> inputs;
    if (headers != nullptr) inputs = {"-include", headers->from_sibling(precompiled_name)};
    for (const StagedFile& file : layout.files) {
        folder->put(file.path, file.text);
        if (file.is_unit) inputs.push_back(file.path);
    }
    if (driver) {
        folder->put_file("driver.o", driver->path());
        inputs.insert(inputs.end(), {"driver.o", "-Wl,--wrap=main"});
    }
    sandbox::Command command = compiler_command(*folder, inputs, flags);
    if (headers != nullptr) command.readable.push_back(headers->path());

    sandbox::Run run = sandbox().run(command, Descriptor::in_memory());
    if (run.had_company &&
        (run.ending == sandbox::Ending::wall_limit || hints_at_machine_trouble(run.log))) {
        run = sandbox().run(command, Descriptor::in_memory(), sandbox::Company::none);
    }
    if (run.succeeded())
        return {cache().keep_file(key, open_file(folder->path() / "product")), run.log};
    if (hints_at_machine_trouble(run.log)) {
        require_room(*folder);
        return {{}, run.log, false};
    }
    if (sandbox::inherited_address_space() < sandbox::toolchain_limits.memory &&
        (lacked_memory(run) || contains(run.log, "internal compiler error") ||
         contains(run.log, "Cannot allocate memory"))) {
        throw Fault(FaultKind::compiler,
                    "the compiler ran out of memory under a hard limit that the grader inherited; "
                    "raise ulimit -Hv");
    }
    if (const auto limit = broken_limit(run)) return {{}, "error: " + *limit + "\n", false};
    if (was_killed(run)) {
        throw Fault(FaultKind::compiler,
                    "the compiler was killed, probably for lack of memory; try fewer --jobs");
    }
    return {{}, run.log};
}

// A precompiled header can only make a success come sooner: an error, or a warning that names the
// header, is taken from a plain compile.
Toolchain::Outcome Toolchain::compile_quickly(const Layout& layout,
                                              const std::vector<std::string>& flags,
                                              const std::optional<store::Blob>& driver,
                                              const Digest& key) {
    const sandbox::Folder* headers = headers_.find(flags, shared_includes(layout));
    Outcome quick = compile(layout, flags, driver, key, headers);
    if (headers == nullptr || (quick.product && !contains(quick.log, precompiled_name)))
        return quick;
    Outcome plain = compile(layout, flags, driver, key);
    if (plain.product && !quick.product) headers_.discard(headers);
    return plain;
}

// The driver follows from the call that the layout holds.
Digest Toolchain::key_of(const Layout& layout, const std::vector<std::string>& flags) const {
    std::vector<std::string> parts = {compiler().identity, hash_of_parts(flags),
                                      std::string(asset("toolchain/literals.hpp"))};
    for (const StagedFile& file : layout.files) parts.insert(parts.end(), {file.path, file.text});
    return store::cache_key("build", parts);
}

void Toolchain::expect(std::function<std::vector<BuildRequest>()> requests) {
    if (!requests) return headers_.expect(nullptr);
    headers_.expect([this, coming = std::move(requests)] {
        std::vector<Forecast> forecast;
        std::set<Digest> seen;
        for (const BuildRequest& request : coming()) {
            const Layout layout = lay_out(request.sources, request.function);
            const Digest key = key_of(layout, request.flags);
            const bool is_new = seen.insert(key).second && !cache().find_note(log_key_of(key));
            forecast.push_back({request.flags, is_new ? shared_includes(layout) : HeaderSet()});
        }
        return forecast;
    });
}

Toolchain::Outcome Toolchain::cached(const Layout& layout, const std::vector<std::string>& flags,
                                     const std::optional<store::Blob>& driver) {
    const Digest key = key_of(layout, flags);
    const Digest log_key = log_key_of(key);

    // The log's first character tells whether there is a product.
    if (const std::optional<std::string> note = cache().find_note(log_key)) {
        Outcome outcome{cache().find_file(key), note->substr(1)};
        if (outcome.product || note->starts_with('-')) return outcome;
    }
    Outcome outcome = compile_quickly(layout, flags, driver, key);
    if (!outcome.product && !outcome.repeatable) {
        require_working_compiler(flags);  // Now: it may have worked earlier.
    } else if (!outcome.product) {
        working_flags_.get(hash_of_parts(flags), [&] {
            require_working_compiler(flags);
            return true;
        });
    }
    if (outcome.repeatable) cache().keep_note(log_key, (outcome.product ? "+" : "-") + outcome.log);
    return outcome;
}

// A failure is the student's only if a right program builds with the same flags.
void Toolchain::require_working_compiler(const std::vector<std::string>& flags) const {
    const Outcome outcome =
        compile(single_file("#include <cstdio>\n#include <new>\nint main() { delete new int; }\n"),
                flags, {}, store::cache_key("right program", flags));
    if (outcome.product) return;
    throw Fault(FaultKind::compiler,
                fmt::format("the compiler cannot build even an empty program with {}: {}",
                            join(flags, " "), trim(outcome.log)));
}

const store::Blob& Toolchain::driver_for(const BuildRequest& request) {
    const std::string source = driver_source(*request.function);
    std::vector<std::string> flags = request.flags;
    flags.insert(flags.end(), {"-c", "-w"});
    return drivers_.get(source + hash_of_parts(flags), [&] {
        const Outcome outcome = cached(single_file(source), flags, {});
        if (outcome.product) return *outcome.product;
        throw Fault(FaultKind::compiler,
                    "the driver for the function does not compile: " + outcome.log);
    });
}

Build Toolchain::build(const BuildRequest& request) {
    const Layout layout = lay_out(request.sources, request.function);
    if (!layout.rivals.empty()) return {.rivals = layout.rivals};
    Outcome outcome = cached(layout, request.flags,
                             request.function ? std::optional(driver_for(request)) : std::nullopt);
    if (!outcome.product && request.function && blames_call(outcome.log)) {
        // An unclosed brace would be blamed on our call, so the file's own errors come first.
        std::vector<std::string> flags = request.flags;
        flags.insert(flags.end(), {"-r", "-nostdlib"});
        Outcome alone = cached(lay_out(request.sources, {}), flags, {});
        if (!alone.product) outcome = std::move(alone);
    }
    return {outcome.product, printable(with_real_names(outcome.log, layout))};
}

}  // namespace grader::toolchain
