#include "languages/cpp/build/solution_step.hpp"

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/build/driver.hpp"
#include "languages/cpp/parts.hpp"
#include "languages/cpp/syntax/filling.hpp"
#include "languages/cpp/syntax/framework_files.hpp"

namespace grader::cpp {
namespace {

bool makes_errors(const std::string& flag) {
    return flag.starts_with("-Werror");
}

Unit filled(const Unit& unit, const BuildRequest& request) {
    if (!request.fills_memory) return unit;
    std::vector<std::string_view> texts;
    for (const StagedFile& file : unit.files) {
        if (is_framework_file(file.path)) continue;
        if (hides_static_in_macro(file.text)) return unit;
        if (file.origin != Origin::tests) texts.push_back(file.text);
    }
    const UnsetMembers members = unset_members_in(texts);
    return unit.edited({"grader-fill.h", std::string(asset("cpp/fill.h"))}, [&](auto& file) {
        return file.origin == Origin::student ? with_unset_filled(file.text, members) : file.text;
    });
}

// Making sure of a failure takes several runs of the compiler. So that is done once, for the source
// as it is written and without checks. The cache keeps a first try that succeeds.
std::optional<StepResult> failure_as_written(Toolchain& toolchain, const Unit& unit,
                                             const Unit& edited, StepSettings settings,
                                             BuildRequest request) {
    if (request.is_checked) request.check_flags.clear();
    StepSettings as_written = settings_for(toolchain, request);
    std::optional<StepResult> known = toolchain.known(toolchain.key_of(unit, as_written));
    if (known && !known->product && !request.is_checked) return known;
    settings.is_tentative = true;
    settings.limits.time /= 3;
    const StepResult first = toolchain.compile(edited, settings);
    if (first.product) return std::nullopt;
    as_written.has_failed = contains(first.log, "error");
    StepResult plain = toolchain.compile(unit, as_written);
    return plain.product ? std::nullopt : std::optional(std::move(plain));
}

// Of the unit as it is written, so that a regrade need not work out its edits.
Digest solution_key(const Toolchain& toolchain, const Unit& unit, const StepSettings& settings,
                    const BuildRequest& request) {
    return toolchain.key_of(unit, settings,
                            {request.fills_memory ? "filled solution" : "solution",
                             hash_of_parts(request.flags), hash_of_parts(request.check_flags)});
}

}  // namespace

StepSettings settings_for(const Toolchain& toolchain, const BuildRequest& request) {
    Flags flags = request.all_flags();
    // An object that is left for the linker to compile does not list its symbols.
    std::erase_if(flags,
                  [](auto& flag) { return makes_errors(flag) || flag.starts_with("-flto"); });
    if (request.fills_memory) flags = followed_by(flags, toolchain.compiler().fill_flags);
    return {flags, build_limits_for(request.memory)};
}

StepResult compile_edited(const CompileStep& compile, const Unit& unit, const Unit& edited,
                          std::string_view sign) {
    StepResult result = compile(edited);
    if (edited == unit || (result.product && !contains(result.log, sign))) return result;
    StepResult as_written = compile(unit);
    if (!result.product || !as_written.product) return as_written;
    result.log = as_written.log;
    return result;
}

StepResult compile_filled(const CompileStep& compile, const Unit& unit,
                          const BuildRequest& request) {
    return compile_edited(compile, unit, filled(unit, request), fill_sign);
}

StepResult compile_solution(Toolchain& toolchain, const Unit& unit, const StepSettings& settings,
                            const BuildRequest& request) {
    return toolchain.remembered(solution_key(toolchain, unit, settings, request), [&] {
        bool is_edited = false;
        const auto compile = [&](const Unit& tried) {
            is_edited |= tried != unit;
            return toolchain.compile(tried, settings);
        };
        const Unit edited = filled(unit, request);
        if (auto failure = failure_as_written(toolchain, unit, edited, settings, request))
            return *failure;
        StepResult result = compile_edited(compile, unit, edited, fill_sign);
        if (request.is_checked) result.passed_limit = false;  // It would be the checks' doing.
        if (!result.product || (!request.check_flags.empty() && !request.is_checked) ||
            std::ranges::none_of(request.flags, makes_errors) || (result.log.empty() && !is_edited))
            return result;
        // Optimising draws warnings of its own, and the course did not ask for that.
        // Nor is another compiler's pragma a mistake.
        const Flags flags =
            followed_by(without_our_optimisation(request.flags), {"-Wno-error=unknown-pragmas"});
        const StepResult strict = toolchain.compile(unit, {flags, settings.limits});
        result.log = strict.log;
        return strict.product ? result : strict;
    });
}

ComingCompiles compiles_for(const Toolchain& toolchain, const std::vector<BuildRequest>& requests) {
    ComingCompiles coming;
    std::set<Digest> seen;
    for (const BuildRequest& request : requests) {
        if (languages_of(request.sources)[0] != &language()) continue;
        const Staging staging(request.all_files(), request.prelude);
        const StepSettings settings = settings_for(toolchain, request);
        for (const std::size_t source : staging.sources_of(Origin::student)) {
            const Unit unit =
                staging.unit(source, request.function ? call_source(*request.function) : "");
            const Digest key = solution_key(toolchain, unit, settings, request);
            const bool is_new =
                seen.insert(key).second && !toolchain.workshop().cache().find_note(key);
            coming[settings.flags].push_back(is_new ? unit.leading_includes : HeaderSet());
        }
    }
    return coming;
}

}  // namespace grader::cpp
