#include "languages/cpp/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/build/step_outcome.hpp"
#include "languages/cpp/parts.hpp"

namespace grader::cpp {

// The real compiler, at work on one unit or, if that is null, on the objects.
class Toolchain::Step final : public StepRunner {
public:
    Step(Toolchain& toolchain, StepSettings settings, const Unit* unit,
         std::vector<LinkInput> objects = {})
        : toolchain_(toolchain),
          settings_(std::move(settings)),
          unit_(unit),
          objects_(std::move(objects)) {}

    StepResult result(const Digest& key) {
        const StepOutcome outcome =
            settings_.is_tentative
                ? try_once()
                : run_step(*this, settings_.limits, unit_ != nullptr, settings_.has_failed);
        if (!outcome.succeeded) return {{}, outcome.log, outcome.passed_limit};
        const store::Cache& cache = toolchain_.workshop_.cache();
        return {cache.keep_file(key, open_file(product())), outcome.log, false, key};
    }

    sandbox::Run run(StepMode mode) override {
        if (mode == StepMode::syntax_only) return start({"-fsyntax-only"});
        if (mode == StepMode::alone) {
            sandbox::Run plain = start({}, sandbox::Concurrency::alone);
            if (plain.succeeded() && header_ != nullptr) toolchain_.headers_.discard(*header_);
            return plain;
        }
        if (unit_ != nullptr)
            header_ = toolchain_.headers_.find(settings_.flags, unit_->leading_includes);
        if (header_ == nullptr) return start();
        sandbox::Run quick = start({"-include", header_->folder->from_sibling(precompiled_name)});
        // A precompiled header may only make a success come sooner, and must not show in a warning.
        if (quick.succeeded() && contains(quick.log, precompiled_name)) return start();
        return quick;
    }

    bool is_rejection(const sandbox::Run& run) override {
        if (run.ending != sandbox::Ending::exited) return false;
        if (run.code == status_of_failed_tool(1)) return true;
        // Other compilers, and scripts around g++, have a status of their own.
        return run.code == toolchain_.rejection_status_.get("", [&] {
            const Unit wrong{{{"grader.cpp", "#error\n"}}};
            Step step(toolchain_, {}, &wrong);
            const int first = step.start().code;
            return step.start().code == first ? first : 0;
        });
    }

    void require_room() override {
        // For the assembly and then the object, or for the objects and what libraries add.
        Bytes room = unit_ != nullptr ? settings_.limits.output * 2 : mib(16);
        for (const LinkInput& input : objects_) room = room + input.object.size();
        folder_->require_room(room);
    }

    // A failure is the student's only if a right program builds now, with the same flags.
    void require_working_compiler() override {
        const Unit right{{{"grader.cpp",
                           "#include <cstdio>\n#include <new>\nint main() { delete new int; }\n"}}};
        const Flags& flags = settings_.flags;
        Step step(toolchain_, {flags}, &right);
        sandbox::Run last = step.start();
        // A build that counts its steps links only with a library of our own.
        if (last.succeeded() && std::ranges::count(flags, "-fsanitize-coverage=trace-pc") == 0) {
            const LinkInput object{"grader.o", store::Blob::of_file(step.product())};
            last = Step(toolchain_, {flags}, nullptr, {object}).start();
        }
        if (last.succeeded()) return;
        step.folder_->require_room(mib(16));
        throw Fault(FaultKind::compiler,
                    fmt::format("the compiler cannot build even an empty program with {}: {}",
                                join(settings_.flags, " "), trim(last.log)));
    }

    void pause(Duration time) override { std::this_thread::sleep_for(time); }

private:
    StepOutcome try_once() {
        const sandbox::Run only = run(StepMode::quick);
        return {only.succeeded(), only.log, !only.succeeded()};
    }

    fs::path product() const { return folder_->path() / "product"; }

    sandbox::Run start(const Flags& options = {},
                       sandbox::Concurrency concurrency = sandbox::Concurrency::shared) {
        folder_ = toolchain_.sandbox_with_compiler().make_workspace();
        Flags inputs = followed_by(options, settings_.own_options);
        if (unit_ != nullptr) {
            for (const StagedFile& file : unit_->files) folder_->put(file.path, file.text);
            inputs = followed_by(inputs, unit_->include_options);
            inputs.insert(inputs.end(), {"-c", unit_->files[0].path});
        }
        for (const LinkInput& input : objects_) {
            folder_->put_file(input.name, input.object.path());
            inputs.push_back(input.name);
        }
        sandbox::Command command = toolchain_.compiler_command(*folder_, inputs, settings_.flags);
        command.limits = settings_.limits;
        if (header_ != nullptr) command.readable.push_back(header_->folder->path());
        return toolchain_.workshop_.sandbox().run(command, Descriptor::in_memory(), concurrency);
    }

    Toolchain& toolchain_;
    StepSettings settings_;
    const Unit* unit_;
    std::vector<LinkInput> objects_;
    std::shared_ptr<const PrecompiledHeader> header_;
    std::unique_ptr<sandbox::Folder> folder_;  // Of the last run.
};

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

sandbox::Command Toolchain::compiler_command(const sandbox::Folder& folder, const Flags& inputs,
                                             const Flags& flags) const {
    const Flags start = followed_by({compiler().path, "-o", "product"}, compiler().options);
    return {.arguments = followed_by(followed_by(start, inputs), flags),  // Last, for any -l.
            .folder = folder.path(),
            .readable = compiler().readable_to_compiler,
            .limits = sandbox::toolchain_limits,
            .role = sandbox::Role::toolchain};
}

Digest Toolchain::key_of(const Unit& unit, const StepSettings& settings,
                         const Flags& recipe) const {
    std::vector<std::string> parts = {compiler().identity};
    for (const Flags* flags :
         {&settings.flags, &settings.own_options, &unit.include_options, &recipe})
        parts.push_back(hash_of_parts(*flags));
    for (const StagedFile& file : unit.files) parts.insert(parts.end(), {file.path, file.text});
    return store::cache_key("step", parts);
}

// The note's first line is the product's key, or is empty for a failure. The log follows.
std::optional<StepResult> Toolchain::known(const Digest& key) const {
    const store::Cache& cache = workshop_.cache();
    const std::optional<std::string> note = cache.find_note(key);
    if (!note) return std::nullopt;
    const Digest product_key = note->substr(0, note->find('\n'));
    const std::string log = note->substr(product_key.size() + 1);
    if (product_key.empty()) return StepResult{{}, log};
    const std::optional<store::Blob> product = cache.find_file(product_key);
    if (!product) return std::nullopt;
    return StepResult{product, log, false, product_key};
}

StepResult Toolchain::remembered(const Digest& key, const std::function<StepResult()>& make) const {
    if (std::optional<StepResult> result = known(key)) return std::move(*result);
    StepResult result = make();
    if (!result.passed_limit)
        workshop_.cache().keep_note(key, result.product_key + "\n" + result.log);
    return result;
}

StepResult Toolchain::compile(const Unit& unit, const StepSettings& settings) {
    const Digest key = key_of(unit, settings);
    return remembered(key, [&] { return Step(*this, settings, &unit).result(hash_of(key)); });
}

// Only the cache keeps it afterwards, since a site would gather these without end.
StepResult Toolchain::compile_once(const Unit& unit, const StepSettings& settings) {
    const Digest key = key_of(unit, settings);
    std::unique_lock lock(mutex_);
    std::erase_if(under_way_, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<Once<StepResult>> shared = under_way_[key].lock();
    if (!shared) under_way_[key] = shared = std::make_shared<Once<StepResult>>();
    lock.unlock();
    const auto make = [&] { return compile(unit, settings); };
    return shared->get(make);
}

store::Blob Toolchain::compile_own(const std::string& name, const std::string& text,
                                   const StepSettings& settings) {
    Unit unit{{{name, text}}};
    for (const std::string header : {"start.hpp", "checked_memory.hpp", "checked_library.hpp"}) {
        if (contains(text, header))
            unit.files.push_back({header, std::string(asset("cpp/" + header))});
    }
    const StepResult result = compile_once(unit, settings);
    if (result.product) return *result.product;
    throw Fault(FaultKind::compiler, "the grader's own code does not compile: " + result.log);
}

StepResult Toolchain::link(const std::vector<LinkInput>& inputs, const StepSettings& settings) {
    Flags objects;
    for (const LinkInput& input : inputs)
        objects.insert(objects.end(), {input.name, input.object.digest()});
    const Digest key = key_of({}, settings, objects);
    return remembered(key,
                      [&] { return Step(*this, settings, nullptr, inputs).result(hash_of(key)); });
}

Limits build_limits_for(Bytes memory) {
    Limits limits = sandbox::toolchain_limits;
    limits.output = std::max(limits.output, memory * 2);
    limits.memory = std::max(limits.memory, limits.output * 3);  // The linker maps its files.
    return limits;
}

}  // namespace grader::cpp
