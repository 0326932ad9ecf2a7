#include "languages/cpp/build/solution_step.hpp"

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/syntax/filling.hpp"
#include "languages/cpp/syntax/framework_files.hpp"

namespace grader::cpp {
namespace {

constexpr const char* fill_header = "grader-fill.h";

bool makes_errors(const std::string& flag) {
    return flag.starts_with("-Werror");
}

StepResult compile_edited(const CompileStep& compile, const Unit& unit, const Unit& edited,
                          const StepSettings& settings) {
    StepResult result = compile(edited, settings);
    if (edited.files.size() == unit.files.size() ||
        (result.product && !contains(result.log, fill_sign)))
        return result;
    StepResult as_written = compile(unit, settings);
    if (result.product && as_written.product) as_written.product = result.product;
    return as_written;
}

}  // namespace

Flags working_flags(const BuildSteps& steps, const BuildRequest& request) {
    Flags flags = request.all_flags();
    std::erase_if(flags, makes_errors);
    return request.fills_memory ? followed_by(flags, steps.fill_flags()) : flags;
}

Unit filled(Unit unit, const BuildRequest& request) {
    const auto is_framework = [](const StagedFile& file) { return is_framework_file(file.path); };
    const auto hides_static = [&](const StagedFile& file) {
        return !is_framework(file) && hides_static_in_macro(file.text);
    };
    if (!request.fills_memory || std::ranges::any_of(unit.files, hides_static)) return unit;
    std::vector<std::string_view> texts;
    for (const StagedFile& file : unit.files) {
        if (!is_framework(file) && file.origin != Origin::tests) texts.push_back(file.text);
    }
    const UnsetMembers members = unset_members_in(texts);
    bool is_edited = false;
    for (StagedFile& file : unit.files) {
        if (file.origin != Origin::student) continue;
        std::string text = with_unset_filled(file.text, members);
        is_edited |= text.size() != file.text.size();
        file.text = std::move(text);
    }
    if (!is_edited) return unit;
    unit.files.push_back({fill_header, std::string(asset("cpp/fill.h"))});
    unit.own_headers.emplace_back(fill_header);
    return unit;
}

StepResult compile_filled(const CompileStep& compile, const Unit& unit,
                          const StepSettings& settings, const BuildRequest& request) {
    return compile_edited(compile, unit, filled(unit, request), settings);
}

StepResult compile_solution(BuildSteps& steps, const Unit& unit, const StepSettings& settings,
                            const BuildRequest& request) {
    const auto compile = std::bind_front(&BuildSteps::compile, &steps);
    const Unit edited = filled(unit, request);
    StepResult result = compile_edited(compile, unit, edited, settings);
    if (!result.product || !request.check_flags.empty() ||
        std::ranges::none_of(request.flags, makes_errors) ||
        (result.log.empty() && edited.files.size() == unit.files.size()))
        return result;
    // Optimising draws warnings of its own, and the course did not ask for that.
    // Nor is another compiler's pragma a mistake.
    const Flags flags =
        followed_by(without_our_optimisation(request.flags), {"-Wno-error=unknown-pragmas"});
    const StepResult strict = steps.compile(unit, {flags, settings.limits});
    return strict.product ? StepResult{result.product, strict.log} : strict;
}

}  // namespace grader::cpp
