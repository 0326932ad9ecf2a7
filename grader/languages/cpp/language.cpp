// C++, as the engine sees it.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/embedded.hpp"
#include "base/listed.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "engine/judge/group_kind.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/build/driver.hpp"
#include "languages/cpp/build/elf_file.hpp"
#include "languages/cpp/build/flags.hpp"
#include "languages/cpp/build/include_folders.hpp"
#include "languages/cpp/build/runtime_objects.hpp"
#include "languages/cpp/build/solution_step.hpp"
#include "languages/cpp/frameworks/framework.hpp"
#include "languages/cpp/memory/memory_checker.hpp"
#include "languages/cpp/memory/quick_check.hpp"
#include "languages/cpp/parts.hpp"
#include "sandbox/machine.hpp"

namespace grader::cpp {

static std::vector<const judge::GroupKind*> own_group_kinds() {
    // clang-format off
    return {
        GRADER_LISTED(const judge::GroupKind*, tests_kind),
        GRADER_LISTED(const judge::GroupKind*, memory_kind),
        GRADER_LISTED(const judge::GroupKind*, forbid_kind),
        GRADER_LISTED(const judge::GroupKind*, warnings_kind),
        GRADER_LISTED(const judge::GroupKind*, student_tests_kind),
    };
    // clang-format on
}

namespace {

// From the first error on, with the lines that led to it.
std::string first_error_lines(std::string_view log) {
    constexpr std::ptrdiff_t leading_lines = 3;
    constexpr std::ptrdiff_t own_lines = 3;
    std::vector<std::string> lines = split_lines(log);
    const auto error = std::ranges::find_if(lines, [](const std::string& line) {
        return contains(line, "error") || contains(line, "multiple definition");
    });
    if (error == lines.end()) return {};
    lines = {error - std::min(leading_lines, error - lines.begin()),
             error + std::min(own_lines, lines.end() - error)};
    for (std::string& line : lines) line = shorten(line, 300);
    return join(lines, "\n");
}

class Cpp final : public Language {
public:
    Cpp()
        : Language({.id = "cpp",
                    .title = "C++",
                    .sources = {".cpp", ".cc", ".cxx", ".c++"},
                    .headers = {".h", ".hpp", ".hh", ".hxx", ".tpp", ".ipp", ".tcc", ".inl"},
                    .comment = "//",
                    .empty_program = "int main() {\n}\n",
                    .flush_advice = Message("cpp.flush"),
                    .standards = split_words("gnu++98 gnu++03 gnu++11 gnu++14 gnu++17 gnu++20 "
                                             "gnu++23 c++98 c++03 c++11 c++14 c++17 c++20 c++23"),
                    .newer_standards = {"gnu++20", "gnu++23"},
                    .editor_files = {"compile_flags.txt", "grader.hpp"}}) {}

    Installation installation(const Workshop& workshop) const override {
        const Compiler& compiler = toolchain_of(workshop).compiler();
        return {compiler.version, compiler.identity};
    }

    std::vector<fs::path> reach(const Workshop& workshop) const override {
        return toolchain_of(workshop).compiler().readable_to_compiler;
    }

    Build build(const Workshop& workshop, const BuildRequest& request) const override {
        Toolchain& toolchain = toolchain_of(workshop);
        Build build = toolchain.build(request);
        if ((build.failed_to_link && !request.check_flags.empty()) ||
            (build.borrows_inline_code && request.is_checked))
            build = toolchain.build(optimised(request));
        if (build.program) return build;
        build.lacks_function = request.function && blames_call(build.log);
        if (request.graded_for != nullptr)
            check_include_folders(*request.graded_for, toolchain, build);
        return build;
    }

    CompilerMessage first_error(std::string_view log,
                                const std::vector<SourceFile>& files) const override {
        CompilerMessage error = cpp::first_error(log, files);
        error.context = first_error_lines(log);
        return error;
    }

    void read_ending(sandbox::Run& run, const Runnable& program,
                     const Limits& limits) const override {
        if (run.ending != sandbox::Ending::signalled) return;
        const Bytes installed{static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * getpagesize())};
        const Bytes promised = limits.memory + sandbox::spare_address_space;
        const Bytes space = sandbox::inherited_address_space();
        const Bytes stack = sandbox::inherited_stack();
        // Globals that the kernel cannot map end the program with SIGSEGV before it starts.
        const Bytes globals = run.died_of(SIGSEGV) ? loaded_size(program.entry.open()) : Bytes{};
        const bool did_not_load = globals > std::min({installed, promised, space});
        // A refused `new` aborts. A refused malloc gives a null pointer, but one that a right
        // program can meet takes a limit near the exercise's own.
        const bool is_tight = space < globals + limits.memory * 2 + limits.stack;
        const bool lacked_space =
            space < promised && (run.died_of(SIGABRT) || (run.died_of(SIGSEGV) && is_tight));
        if (lacked_space || (run.died_of(SIGSEGV) && stack < limits.stack && run.memory > stack)) {
            throw Fault(FaultKind::sandbox,
                        std::string("the program may have crashed only because the "
                                    "grader inherited a low hard limit; raise ") +
                            (lacked_space ? "ulimit -Hv" : "ulimit -Hs"));
        }
        // The log only chooses between two verdicts that cost the same.
        if (did_not_load ||
            (run.died_of(SIGABRT) && contains(run.log, "instance of 'std::bad_alloc'")))
            run.ending = sandbox::Ending::memory_limit;
    }

    SourceFile probe(bool starts_threads) const override {
        return {"probe.cpp", starts_threads ? std::string(asset("cpp/thread_probe.cpp"))
                                            : "int main() { delete new int; }\n"};
    }

    bool starts_threads(const Runnable& program) const override {
        return std::ranges::any_of(symbols_of(program.entry.open()).needed, [](const auto& name) {
            return name.starts_with("pthread_create") || contains(name, "_M_start_thread");
        });
    }

    void examine(const Workshop& workshop, Checkup& checkup) const override {
        checkup.facts = {{"compiler", ""}, {"frameworks", ""}, {"memory_checker", ""}};
        checkup.facts[0].second = installation(workshop).version;
        const std::string text = "#include <cstdio>\nint main() { std::puts(\"WORD\"); }\n";
        judge::require_printing(workshop, {"doctor.cpp", text});
        checkup.facts[1].second = join(installed_frameworks(toolchain_of(workshop)), ", ");
        if (checkup.facts[1].second.empty())
            checkup.advice.emplace_back(
                "For exercises with unit tests, install libgtest-dev, catch2 or doctest-dev.");
        try {
            checkup.facts[2].second = workshop.tool<MemoryChecker>().name();
        } catch (const Fault& fault) {
            checkup.advice.push_back(
                fmt::format("A `memory` group checks nothing here, because {}. It gives its points "
                            "to every program that passes its cases.",
                            fault.what()));
        }
    }

    Flags flags_for(const Exercise& exercise) const override {
        return cpp::flags_for(exercise.compile);
    }

    void fit(Invocation& invocation, const Exercise& exercise) const override {
        if (!uses_shadow_memory(exercise.compile.flags)) return;
        // The sanitizer's own memory is not the program's. Its search for leaks needs ptrace.
        invocation.role = sandbox::Role::sanitized;
        invocation.limits.memory = exercise.limits.memory * 4 + mib(128);
        invocation.environment = {"ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16",
                                  "LSAN_OPTIONS=detect_leaks=0"};
    }

    BuildRequest tool_request(std::vector<SourceFile> files,
                              const Comparison* judging) const override {
        // In place of an editor's copy.
        std::erase_if(files, [](const SourceFile& file) { return file.name == "grader.hpp"; });
        files.push_back({"grader.hpp", std::string(asset("cpp/grader.hpp"))});
        Flags flags = {standard_flag(judging != nullptr ? judging->checker_standard : "")};
        if (judging != nullptr && judging->protocol == CheckerProtocol::testlib)
            flags.push_back(fmt::format("-DPC_BASE_EXIT_CODE={}", judge::testlib_partial_base));
        // Without contraction and with a signed char, arithmetic is the same on every processor.
        return {files, followed_by(flags, {"-O1", "-ffp-contract=off", "-fsigned-char"})};
    }

    void expect(const Workshop& workshop, const ComingBuilds& requests) const override {
        Toolchain& toolchain = toolchain_of(workshop);
        if (!requests) return toolchain.precompiled_headers().expect(nullptr);
        toolchain.precompiled_headers().expect([&toolchain, requests] {
            const LogPause quiet;  // The files are read again when their time comes.
            return compiles_for(toolchain, requests());
        });
    }

    void warm_up(const Workshop& workshop, const BuildRequest& like) const override {
        Toolchain& toolchain = toolchain_of(workshop);
        StepSettings settings = settings_for(toolchain, like);
        toolchain.precompiled_headers().warm_up(settings.flags,
                                                compiles_for(toolchain, {like})[settings.flags]);
        runtime_objects(toolchain, like, {.needed = {"grader_fill_byte", "_ZNSt5deque"}}, settings);
    }

    const Syntax* syntax() const override { return &syntax_part(); }
    const judge::Harnesses* harnesses() const override { return &harnesses_part(); }
    const judge::LuckChecks* luck_checks() const override { return &luck_part(); }
    std::shared_ptr<const judge::Checks> checks(const Workshop& workshop,
                                                const Exercise& exercise) const override {
        return quick_check(workshop, exercise);
    }
    const similarity::Reading* reading() const override { return &reading_part(); }
    std::vector<const judge::GroupKind*> group_kinds() const override { return own_group_kinds(); }
    std::shared_ptr<const explain::Diagnosis> diagnosis(const judge::PreparedExercise& prepared,
                                                        const Notify& notify) const override {
        return diagnosis_part(prepared, notify);
    }
};

}  // namespace

const Language& language() {
    static const Cpp instance;
    return instance;
}

}  // namespace grader::cpp

namespace grader {

const Language* cpp_language() {
    return &cpp::language();
}

}  // namespace grader
