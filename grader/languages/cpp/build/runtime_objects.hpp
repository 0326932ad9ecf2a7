// The code of our own that is linked into a program.
#pragma once

#include "languages/cpp/build/elf_file.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

/// What a source has compiled to.
struct Object : StepResult {
    explicit Object(StepResult result = {}) : StepResult(std::move(result)) {
        if (product) symbols = symbols_of(product->open());
    }
    Symbols symbols;
};

/// Whether objects with these symbols have local variables that a run can fill.
bool has_unset_locals(const Symbols& symbols);
/// Whether the function is given memory, and assets/quick_check.cpp does not watch what it does.
bool is_unseen_call(const std::string& name);
/// Whether one object counts on another's copy of an inline function or a template, which the
/// optimiser may drop.
bool borrows_inline_code(const Symbols& symbols);

/// Defines what a checked build's precompiled header has only declared, for programs that include
/// these headers; see assets/common_templates.hpp.
store::Blob common_templates(Toolchain& toolchain, const HeaderSet& headers, const Flags& flags);

/// The request's runtime, the driver of its function, and replacements for what the program needs
/// that would reach outside its folder, or depend on the machine. The link gets their options.
std::vector<LinkInput> runtime_objects(Toolchain& toolchain, const BuildRequest& request,
                                       const Symbols& symbols, StepSettings& link);

}  // namespace grader::cpp
