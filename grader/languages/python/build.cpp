#include "languages/python/build.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/verbose.hpp"
#include "engine/judge/author_programs.hpp"

namespace grader::python {
namespace {

/// A source, with what assets/outline.py says of it.
struct Module {
    SourceFile file;
    bool is_spare = false;
    bool acts = false;
    bool reads = false;
    std::string error;  // As the log has it.
    std::set<std::string> needs;
    std::set<std::string> uses;  // With those that it needs.

    std::string stem() const { return fs::path(file.name).stem(); }
    /// What an import calls it.
    std::string name() const {
        return stem() == "__init__" ? fs::path(file.name).parent_path().filename().native()
                                    : stem();
    }
};
using Modules = std::vector<const Module*>;

// The text is UTF-8 by now, whatever a comment such as `# coding: cp949` says.
store::Blob staged(std::string text) {
    std::size_t start = 0;
    for (const std::string& line :
         split_lines(text.substr(0, text.find('\n', text.find('\n') + 1)))) {
        if (trim(line).starts_with('#'))
            text.replace(start, line.size(), replace_all(line, "coding", "Coding"));
        start += line.size() + 1;
    }
    return store::Blob(std::move(text));
}

// Absent if it passes a limit on compiling.
std::optional<std::string> outline_of(const Workshop& workshop,
                                      const std::vector<Module>& modules) {
    NamedFiles files;
    std::vector<std::string> names;
    for (const Module& module : modules)
        files[names.emplace_back(std::to_string(names.size()))] = staged(module.file.text);
    const Interpreter& interpreter = workshop.tool<Interpreter>();
    const Runnable reader = interpreter.runnable("outline.py", files, names);
    const Digest key =
        store::cache_key("python outline", {interpreter.installation().identity, reader.digest()});
    if (auto known = workshop.cache().find_note(key)) return known;
    const Invocation invocation{sandbox::toolchain_limits};
    const sandbox::Run run = Program(workshop, reader).run(invocation, Descriptor::in_memory());
    if (run.ending == sandbox::Ending::cpu_limit || run.ending == sandbox::Ending::memory_limit)
        return std::nullopt;
    if (!run.succeeded())
        throw Fault(FaultKind::compiler,
                    "Python " + judge::describe_failure(run, invocation.limits));
    workshop.cache().keep_note(key, run.output.read_all());
    return run.output.read_all();
}

void read_outline(const std::string& outline, std::vector<Module>& modules) {
    for (const std::string& line : split_lines(outline)) {
        const std::vector<std::string> words = split_words(line);
        Module& module = modules.at(std::stoul(words.at(0)));
        module.acts |= words.at(1) == "acts" || words[1] == "error";
        module.reads |= words[1] == "reads";
        if (words[1] == "needs") module.needs.insert(words.at(2));
        if (words[1] == "needs" || words[1] == "uses") module.uses.insert(words.at(2));
        if (words[1] == "error")
            module.error = fmt::format("{}:{}:{}: error: {}\n", module.file.name, words.at(2),
                                       words.at(3), join({words.begin() + 4, words.end()}, " "));
    }
}

Modules reached_from(const Module& entry, const std::vector<Module>& modules,
                     std::set<std::string> Module::*imports) {
    Modules reached = {&entry};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const Module& module : modules) {
            if ((reached[next]->*imports).contains(module.name()) &&
                std::ranges::count(reached, &module) == 0)
                reached.push_back(&module);
        }
    }
    return reached;
}

bool gives_input(const Exercise& exercise) {
    const auto has_some = [](const Case& one) {
        const TestData* data = std::get_if<TestData>(&one.input);
        return data == nullptr || *data != TestData() || !one.command.arguments.empty() ||
               !one.command.files.empty();
    };
    return exercise.comparison.is_interactive() ||
           std::ranges::any_of(exercise.suite.groups, [&](const Group& group) {
               return std::ranges::any_of(group.cases, has_some);
           });
}

// Those that may be the program. Each test narrows them down, unless it would leave none.
Modules entries_among(const std::vector<Module>& modules, bool has_input, Build& build) {
    Modules entries;
    for (const Module& module : modules) {
        if (!module.is_spare) entries.push_back(&module);
    }
    const auto prefer = [&](const std::function<bool(const Module&)>& test) {
        Modules kept = entries;
        std::erase_if(kept, [&](const Module* module) { return !test(*module); });
        if (!kept.empty()) entries = kept;
    };
    prefer([](const Module& one) { return !trim(one.file.text).empty(); });
    const auto is_imported = [&](const Module& one) {
        return std::ranges::any_of(entries, [&](const Module* other) {
            return other != &one && other->uses.contains(one.name());
        });
    };
    prefer([&](const Module& one) { return one.acts || !is_imported(one); });
    prefer([](const Module& one) { return one.file.is_named; });
    prefer([](const Module& one) { return one.acts; });
    // An editor's sample main.py reads nothing.
    if (has_input) prefer([](const Module& one) { return one.reads; });
    prefer([](const Module& one) { return one.stem() == "main" || one.stem() == "__main__"; });
    prefer([&](const Module& one) {
        const auto has_its_text = [&](const Module* other) {
            return other->file.text == one.file.text;
        };
        return *std::ranges::find_if(entries, has_its_text) == &one;
    });
    if (entries.size() < 2) return entries;
    prefer([](const Module& one) { return !contains(to_lower(one.stem()), "test"); });
    prefer(std::not_fn(is_imported));
    build.doubts = {
        Message("attention.several_programs", {{"file", printable_line(entries[0]->file.name)}})};
    return entries;
}

// A broken file fails the build only if it is sure to be loaded: no other file has its name.
std::string error_among(const Modules& needed) {
    for (const Module* module : needed) {
        const bool is_sure =
            module == needed[0] || std::ranges::count(needed, module->name(), &Module::name) == 1;
        if (is_sure && !module->error.empty()) return printable(module->error);
    }
    return {};
}

}  // namespace

Build build_program(const Workshop& workshop, const BuildRequest& request) {
    std::vector<Module> modules;
    for (const auto* files : {&request.sources, &request.spare_sources}) {
        for (const SourceFile& file : *files) {
            if (language().is_source(file.name))
                modules.push_back({file, files != &request.sources});
        }
    }
    const std::optional<std::string> outline = outline_of(workshop, modules);
    if (!outline) {
        return {.log = "error: reading the sources took too much time or memory\n",
                .sources = request.sources,
                .passed_limit = true};
    }
    read_outline(*outline, modules);

    Build build;
    const Modules entries = entries_among(
        modules, request.graded_for != nullptr && gives_input(*request.graded_for), build);
    if (entries.size() != 1) {
        std::vector<std::string> names;
        for (const Module* entry : entries) names.push_back(entry->file.name);
        return {.sources = request.sources,
                .has_entry = !entries.empty(),
                .ambiguity =
                    names.empty() ? Message() : Message("ambiguous.programs", {{"files", names}})};
    }
    const Module& entry = *entries[0];
    if (request.graded_for != nullptr) log_choice(entry.file.name + " starts the program.");
    const Modules used = reached_from(entry, modules, &Module::uses);
    NamedFiles files;
    for (const Module& module : modules) {
        const bool is_used = std::ranges::count(used, &module) > 0;
        if (is_used) build.sources.emplace_back(module.file).is_named = &module == &entry;
        // The student's others are there too, since a name may be worked out as the program runs.
        if (is_used || !module.is_spare)
            files[std::string(source_prefix) + module.file.name] = staged(module.file.text);
    }
    for (const SourceFile& file : request.provided) files[file.name] = staged(file.text);
    build.log = error_among(reached_from(entry, modules, &Module::needs));
    if (build.log.empty())
        build.program =
            workshop.tool<Interpreter>().runnable("launch.py", files, {entry.file.name});
    return build;
}

}  // namespace grader::python
