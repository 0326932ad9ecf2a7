#include "toolchain/build/build_steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "sandbox/machine.hpp"
#include "toolchain/toolchain.hpp"

namespace grader::toolchain {

struct BuildSteps::Step {
    StepSettings settings;
    std::optional<Unit> unit;        // To compile, or else:
    std::vector<LinkInput> objects;  // To link.

    Digest key(const Compiler& compiler) const {
        std::vector<std::string> parts = {compiler.identity, hash_of_parts(settings.flags),
                                          hash_of_parts(settings.own_options)};
        for (const LinkInput& input : objects)
            parts.insert(parts.end(), {input.name, input.object.digest()});
        if (!unit) return store::cache_key("program", parts);
        parts.push_back(hash_of_parts(unit->include_folders));
        for (const StagedFile& file : unit->files)
            parts.insert(parts.end(), {file.path, file.text});
        return store::cache_key("object", parts);
    }

    /// The most that it can have needed to write.
    Bytes room() const {
        if (unit) return settings.limits.output * 2;  // The assembly, then the object.
        Bytes size = mib(16);                         // For what libraries add.
        for (const LinkInput& input : objects) size = size + input.object.size();
        return size;
    }
};

struct BuildSteps::CompilerRun {
    std::unique_ptr<sandbox::Folder> folder;
    sandbox::Run run;

    Descriptor product() const { return open_file(folder->path() / "product"); }
};

namespace {

using sandbox::Concurrency;
using sandbox::Ending;

Digest log_key_of(const Digest& key) {
    return store::cache_key("build log", {key});
}

Unit unit_of(std::string text) {
    return {{{"grader.cpp", std::move(text)}}};
}

bool wrote_too_much(const sandbox::Run& run) {
    return run.ending == Ending::output_limit || run.code == status_of_killed_tool(SIGXFSZ);
}

// Address space runs out well before as much is resident.
bool may_have_run_out_of(Bytes space, const sandbox::Run& run) {
    return run.memory * 2 + mib(64) > space;
}

[[noreturn]] void fail_on_inherited_limit(const char* what, const char* option) {
    throw Fault(FaultKind::compiler,
                fmt::format("the compiler may have run out of {} under a hard limit that the "
                            "grader inherited; raise ulimit {}",
                            what, option));
}

std::optional<StepResult> passed_limit(const sandbox::Run& run, const Limits& limits) {
    const auto passed = [](const std::string& what) {
        return StepResult{{}, "error: " + what + "\n", true};
    };
    if (run.ending == Ending::cpu_limit)
        return passed("compiling took more than " + to_string(limits.time));
    if (wrote_too_much(run)) {
        if (sandbox::inherited_file_size() < limits.output) fail_on_inherited_limit("room", "-Hf");
        return passed(fmt::format(
            "the compiled program is larger than {}; a large array with an initial value is stored "
            "in it whole",
            to_string(limits.output)));
    }
    const Bytes space = std::min(limits.memory, sandbox::inherited_address_space());
    if (!may_have_run_out_of(space, run) || run.code == status_of_killed_tool(SIGKILL))
        return std::nullopt;
    if (space < limits.memory) fail_on_inherited_limit("memory", "-Hv");
    StepResult result = passed("compiling came close to its limit of " + to_string(space));
    result.log.insert(0, run.log);
    return result;
}

}  // namespace

Limits build_limits_for(Bytes memory) {
    Limits limits = sandbox::toolchain_limits;
    limits.output = std::max(limits.output, memory * 2);
    limits.memory = std::max(limits.memory, limits.output * 3);  // The linker maps its files.
    return limits;
}

BuildSteps::CompilerRun BuildSteps::attempt(const Step& step, const Flags& extra, Concurrency concurrency,
                                        const sandbox::Folder* headers) const {
    auto folder = toolchain_.sandbox_with_compiler().make_workspace();
    std::vector<std::string> inputs = extra;
    if (headers != nullptr) inputs = {"-include", headers->from_sibling(precompiled_name)};
    inputs.insert(inputs.end(), step.settings.own_options.begin(), step.settings.own_options.end());
    if (step.unit) {
        for (const StagedFile& file : step.unit->files) folder->put(file.path, file.text);
        // After the system's, so that a student's math.h does not replace the library's.
        for (const std::string& includes : step.unit->include_folders)
            inputs.insert(inputs.end(), {"-idirafter", includes});
        inputs.insert(inputs.end(), {"-c", step.unit->files[0].path});
    }
    for (const LinkInput& input : step.objects) {
        folder->put_file(input.name, input.object.path());
        inputs.push_back(input.name);
    }
    sandbox::Command command = toolchain_.compiler_command(*folder, inputs, step.settings.flags);
    command.limits = step.settings.limits;
    if (headers != nullptr) command.readable.push_back(headers->path());
    sandbox::Run run = toolchain_.sandbox().run(command, Descriptor::in_memory(), concurrency);
    return {std::move(folder), std::move(run)};
}

// Whether it ended as this compiler does on a program that is plainly wrong.
bool BuildSteps::is_rejection(const sandbox::Run& run) {
    if (run.ending != Ending::exited) return false;
    if (run.code == status_of_failed_tool(1)) return true;
    // Other compilers, and scripts around g++, have a status of their own.
    return run.code == rejection_status_.get("", [&] {
        const Step wrong{.unit = unit_of("#error\n")};
        const int first = attempt(wrong, {}, Concurrency::shared).run.code;
        return attempt(wrong, {}, Concurrency::shared).run.code == first ? first : 0;
    });
}

// A failure is the student's only if a right program builds now, with the same flags.
void BuildSteps::require_working_compiler(const Flags& flags) const {
    const CompilerRun compiled = attempt(
        {{flags}, unit_of("#include <cstdio>\n#include <new>\nint main() { delete new int; }\n")},
        {}, Concurrency::shared);
    std::string log = compiled.run.log;
    if (compiled.run.succeeded()) {
        const store::Blob object = store::Blob::of_file(compiled.folder->path() / "product");
        const CompilerRun linked = attempt({{flags}, {}, {{"grader.o", object}}}, {}, Concurrency::shared);
        if (linked.run.succeeded()) return;
        log = linked.run.log;
    }
    compiled.folder->require_room(mib(16));
    throw Fault(FaultKind::compiler,
                fmt::format("the compiler cannot build even an empty program with {}: {}",
                            join(flags, " "), trim(log)));
}

StepResult BuildSteps::rejected(const Step& step, const sandbox::Run& run) const {
    require_working_compiler(step.settings.flags);
    if (auto result = passed_limit(run, step.settings.limits)) return *result;
    return {{}, run.log};
}

// For a failure that the machine may have had a hand in.
StepResult BuildSteps::make_alone(const Step& step) {
    using namespace std::chrono_literals;
    CompilerRun last;
    for (const auto pause : {0ms, 200ms, 1000ms}) {
        std::this_thread::sleep_for(pause);
        last = attempt(step, {}, Concurrency::alone);
        const sandbox::Run& run = last.run;
        if (run.succeeded()) {
            return {toolchain_.cache().keep_file(step.key(toolchain_.compiler()), last.product()),
                    run.log};
        }
        if (auto result = passed_limit(run, step.settings.limits)) return *result;
        if (!is_rejection(run)) continue;
        last.folder->require_room(step.room());
        return rejected(step, run);
    }
    require_working_compiler(step.settings.flags);
    throw Fault(FaultKind::compiler,
                last.run.code == status_of_killed_tool(SIGKILL)
                    ? "the compiler was killed, probably for lack of memory; try fewer --jobs"
                    : "the compiler itself failed on this submission: " +
                          shorten(printable_line(trim(last.run.log)), 300));
}

StepResult BuildSteps::make(const Step& step) {
    PrecompiledHeaders& precompiled = toolchain_.precompiled_headers();
    const sandbox::Folder* headers =
        step.unit
            ? precompiled.find(step.settings.flags, leading_includes(step.unit->files[0].text))
            : nullptr;
    CompilerRun first = attempt(step, {}, Concurrency::shared, headers);
    // A precompiled header may only make a success come sooner, and must not show in a warning.
    if (headers != nullptr && first.run.succeeded() && contains(first.run.log, precompiled_name))
        first = attempt(step, {}, Concurrency::shared);
    if (first.run.succeeded()) {
        return {toolchain_.cache().keep_file(step.key(toolchain_.compiler()), first.product()),
                first.run.log};
    }
    if (step.unit && is_rejection(first.run)) {
        // This writes nothing, so a full disk cannot make it fail.
        const sandbox::Run syntax = attempt(step, {"-fsyntax-only"}, Concurrency::shared).run;
        if (is_rejection(syntax)) return rejected(step, syntax);
    }
    if (first.run.ending == Ending::cpu_limit && !first.run.was_crowded)
        return *passed_limit(first.run, step.settings.limits);
    StepResult result = make_alone(step);
    if (result.product && headers != nullptr) precompiled.discard(headers);
    return result;
}

StepResult BuildSteps::cached(const Step& step) {
    const store::Cache& cache = toolchain_.cache();
    const Digest key = step.key(toolchain_.compiler());
    // The log's first character tells whether there is a product.
    if (const std::optional<std::string> note = cache.find_note(log_key_of(key))) {
        if (note->starts_with('-')) return {{}, note->substr(1)};
        if (auto product = cache.find_file(key)) return {std::move(product), note->substr(1)};
    }
    StepResult result = make(step);
    if (!result.passed_limit)
        cache.keep_note(log_key_of(key), (result.product ? "+" : "-") + result.log);
    return result;
}

StepResult BuildSteps::compile(const Unit& unit, const StepSettings& settings) {
    return cached({settings, unit});
}

const store::Blob& BuildSteps::compile_own(const std::string& name, std::string text,
                                           const StepSettings& settings) {
    const Step step{settings, Unit{{{name, std::move(text)}}}};
    return own_objects_.get(step.key(toolchain_.compiler()), [&] {
        const StepResult result = cached(step);
        if (result.product) return *result.product;
        throw Fault(FaultKind::compiler, "the grader's own code does not compile: " + result.log);
    });
}

StepResult BuildSteps::link(const std::vector<LinkInput>& inputs, const StepSettings& settings) {
    return cached({settings, {}, inputs});
}

bool BuildSteps::is_compiled(const Unit& unit, const Flags& flags) const {
    const Digest key = Step{{flags}, unit}.key(toolchain_.compiler());
    return toolchain_.cache().find_note(log_key_of(key)).has_value();
}

}  // namespace grader::toolchain
