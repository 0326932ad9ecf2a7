#include "languages/cpp/build/build_steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "languages/cpp/build/step_outcome.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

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
        parts.push_back(hash_of_parts(unit->include_options));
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

}  // namespace

Limits build_limits_for(Bytes memory) {
    Limits limits = sandbox::toolchain_limits;
    limits.output = std::max(limits.output, memory * 2);
    limits.memory = std::max(limits.memory, limits.output * 3);  // The linker maps its files.
    return limits;
}

BuildSteps::CompilerRun BuildSteps::run_compiler(const Step& step, const Flags& extra,
                                                 Concurrency concurrency,
                                                 const sandbox::Folder* headers) const {
    auto folder = toolchain_.sandbox_with_compiler().make_workspace();
    std::vector<std::string> inputs = extra;
    if (headers != nullptr) inputs = {"-include", headers->from_sibling(precompiled_name)};
    inputs.insert(inputs.end(), step.settings.own_options.begin(), step.settings.own_options.end());
    if (step.unit) {
        for (const StagedFile& file : step.unit->files) folder->put(file.path, file.text);
        for (const std::string& header : step.unit->own_headers)
            inputs.insert(inputs.end(), {"-include", header});
        inputs.insert(inputs.end(), step.unit->include_options.begin(),
                      step.unit->include_options.end());
        inputs.insert(inputs.end(), {"-c", step.unit->files[0].path});
    }
    for (const LinkInput& input : step.objects) {
        folder->put_file(input.name, input.object.path());
        inputs.push_back(input.name);
    }
    sandbox::Command command = toolchain_.compiler_command(*folder, inputs, step.settings.flags);
    command.limits = step.settings.limits;
    if (headers != nullptr) command.readable.push_back(headers->path());
    sandbox::Run run =
        toolchain_.workshop().sandbox().run(command, Descriptor::in_memory(), concurrency);
    return {std::move(folder), std::move(run)};
}

// Whether it ended as this compiler does on a program that is plainly wrong.
bool BuildSteps::is_rejection(const sandbox::Run& run) {
    if (run.ending != Ending::exited) return false;
    if (run.code == status_of_failed_tool(1)) return true;
    // Other compilers, and scripts around g++, have a status of their own.
    return run.code == rejection_status_.get("", [&] {
        const Step wrong{.unit = unit_of("#error\n")};
        const int first = run_compiler(wrong, {}, Concurrency::shared).run.code;
        return run_compiler(wrong, {}, Concurrency::shared).run.code == first ? first : 0;
    });
}

// A failure is the student's only if a right program builds now, with the same flags.
void BuildSteps::require_working_compiler(const Flags& flags) const {
    const CompilerRun compiled = run_compiler(
        {{flags}, unit_of("#include <cstdio>\n#include <new>\nint main() { delete new int; }\n")},
        {}, Concurrency::shared);
    std::string log = compiled.run.log;
    if (compiled.run.succeeded()) {
        const store::Blob object = store::Blob::of_file(compiled.folder->path() / "product");
        const CompilerRun linked =
            run_compiler({{flags}, {}, {{"grader.o", object}}}, {}, Concurrency::shared);
        if (linked.run.succeeded()) return;
        log = linked.run.log;
    }
    compiled.folder->require_room(mib(16));
    throw Fault(FaultKind::compiler,
                fmt::format("the compiler cannot build even an empty program with {}: {}",
                            join(flags, " "), trim(log)));
}

// The real compiler, at work on one step.
class BuildSteps::Runner final : public StepRunner {
public:
    Runner(BuildSteps& steps, const Step& step) : steps_(steps), step_(step) {}

    sandbox::Run run(StepMode mode) override {
        PrecompiledHeaders& precompiled = steps_.toolchain_.precompiled_headers();
        if (mode == StepMode::syntax_only) return start({"-fsyntax-only"}, Concurrency::shared);
        if (mode == StepMode::alone) {
            sandbox::Run plain = start({}, Concurrency::alone);
            if (plain.succeeded() && headers_ != nullptr) precompiled.discard(headers_);
            return plain;
        }
        if (step_.unit)
            headers_ = precompiled.find(step_.settings.flags, step_.unit->leading_includes);
        sandbox::Run quick = start({}, Concurrency::shared, headers_);
        // A precompiled header may only make a success come sooner, and must not show in a warning.
        if (headers_ == nullptr || !quick.succeeded() || !contains(quick.log, precompiled_name))
            return quick;
        return start({}, Concurrency::shared);
    }

    bool is_rejection(const sandbox::Run& run) override { return steps_.is_rejection(run); }
    void require_room() override { folder_->require_room(step_.room()); }
    void require_working_compiler() override {
        steps_.require_working_compiler(step_.settings.flags);
    }
    void pause(Duration time) override { std::this_thread::sleep_for(time); }

    Descriptor product() const { return open_file(folder_->path() / "product"); }

private:
    sandbox::Run start(const Flags& extra, Concurrency concurrency,
                       const sandbox::Folder* headers = nullptr) {
        CompilerRun done = steps_.run_compiler(step_, extra, concurrency, headers);
        folder_ = std::move(done.folder);
        return std::move(done.run);
    }

    BuildSteps& steps_;
    const Step& step_;
    const sandbox::Folder* headers_ = nullptr;
    std::unique_ptr<sandbox::Folder> folder_;  // Of the last run.
};

StepResult BuildSteps::cached(const Step& step) {
    const store::Cache& cache = toolchain_.workshop().cache();
    const Digest key = step.key(toolchain_.compiler());
    // The log's first character tells whether there is a product.
    if (const std::optional<std::string> note = cache.find_note(log_key_of(key))) {
        if (note->starts_with('-')) return {{}, note->substr(1)};
        if (auto product = cache.find_file(key)) return {std::move(product), note->substr(1)};
    }
    Runner runner(*this, step);
    const StepOutcome outcome = run_step(runner, step.settings.limits, step.unit.has_value());
    StepResult result{{}, outcome.log, outcome.passed_limit};
    if (outcome.succeeded) result.product = cache.keep_file(key, runner.product());
    if (!result.passed_limit)
        cache.keep_note(log_key_of(key), (result.product ? "+" : "-") + result.log);
    return result;
}

StepResult BuildSteps::compile(const Unit& unit, const StepSettings& settings) {
    return cached({settings, unit});
}

const StepResult& BuildSteps::compile_once(const Unit& unit, const StepSettings& settings) {
    const Step step{settings, unit};
    return shared_objects_.get(step.key(toolchain_.compiler()), [&] { return cached(step); });
}

const store::Blob& BuildSteps::compile_own(const std::string& name, std::string text,
                                           const StepSettings& settings) {
    const StepResult& result = compile_once({{{name, std::move(text)}}}, settings);
    if (result.product) return *result.product;
    throw Fault(FaultKind::compiler, "the grader's own code does not compile: " + result.log);
}

StepResult BuildSteps::link(const std::vector<LinkInput>& inputs, const StepSettings& settings) {
    return cached({settings, {}, inputs});
}

std::size_t BuildSteps::jobs() const {
    return toolchain_.workshop().jobs();
}

bool BuildSteps::is_gcc() const {
    return toolchain_.compiler().is_gcc;
}

const Flags& BuildSteps::fill_flags() const {
    return toolchain_.compiler().fill_flags;
}

store::Blob BuildSteps::keep(std::string_view object) const {
    const Digest key = store::cache_key("edited object", {hash_of(object)});
    if (const auto known = toolchain_.workshop().cache().find_file(key)) return *known;
    return toolchain_.workshop().cache().keep_file(key, Descriptor::in_memory(object));
}

bool BuildSteps::is_compiled(const Unit& unit, const Flags& flags) const {
    const Digest key = Step{{flags}, unit}.key(toolchain_.compiler());
    return toolchain_.workshop().cache().find_note(log_key_of(key)).has_value();
}

}  // namespace grader::cpp
