// What the engine's own kind of group asks of C++, where its cases have a driver.
#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/harnesses.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/frameworks/public_code.hpp"
#include "languages/cpp/harness/solution_builds.hpp"
#include "languages/cpp/harness/suite_sources.hpp"
#include "languages/cpp/harness/undefined_symbols.hpp"
#include "languages/cpp/installed_library.hpp"
#include "languages/cpp/parts.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {
namespace {

class CppHarnesses final : public judge::Harnesses {
public:
    bool provides_main(const Exercise& exercise) const override {
        const auto has_main = [](const SourceFile& file) {
            return is_source_name(file.name) && !is_framework_file(file.name) &&
                   contains(file.text, "main") && defines_function(file.text, "main");
        };
        return !exercise.function && std::ranges::any_of(exercise.provided, has_main);
    }

    std::vector<SourceFile> suite_files(const Exercise& exercise,
                                        const std::vector<std::string>& sources) const override {
        return suite_files_for(exercise, sources);
    }

    const judge::CaseBuild& build(const judge::Solution& solution, const Harness& harness,
                                  bool is_hidden, const Instrumentation* watcher) const override {
        return program_with(solution, harness, is_hidden, watcher);
    }

    std::optional<CaseResult> undefined_call_in(const sandbox::Run& run,
                                                const judge::CaseBuild& build) const override {
        const std::optional<std::string> name = stand_in_called(run.log);
        if (!name || std::ranges::count(build.undefined, *name) == 0) return std::nullopt;
        return undefined_call(*name);
    }

    Runnable require_build(const judge::Solution& reference, const Harness& harness,
                           const Location& where) const override {
        return cpp::require_build(reference, harness, where);
    }

    void require_compiling_alone(const judge::AuthorTools& tools, const Harness& harness,
                                 const Location& where) const override {
        cpp::require_compiling_alone(tools, harness, where);
    }

    void require_public_code(const Exercise& exercise, const Group& group,
                             const NamedFiles& packed) const override {
        cpp::require_public_code(exercise, group, packed, false);
    }

    // Newer systems have no package of Catch2 2, which is one header.
    NamedFiles files_for_package(const Workshop& workshop,
                                 const std::string& package) const override {
        if (package != "catch2") return {};
        const std::string header = "catch2/catch.hpp";
        for (const fs::path& prefix : library_prefixes(toolchain_of(workshop).compiler())) {
            if (const fs::path file = prefix / "include" / header; fs::exists(file))
                return {{header, store::Blob::of_file(file)}};
        }
        return {};
    }
};

}  // namespace

const judge::Harnesses& harnesses_part() {
    static const CppHarnesses part;
    return part;
}

}  // namespace grader::cpp
