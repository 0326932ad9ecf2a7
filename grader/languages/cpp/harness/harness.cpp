#include "languages/cpp/harness/harness.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/build/link_set.hpp"
#include "languages/cpp/build/runtime_objects.hpp"
#include "languages/cpp/build/solution_step.hpp"
#include "languages/cpp/harness/harness_step.hpp"
#include "languages/cpp/harness/name_clash.hpp"
#include "languages/cpp/harness/own_symbols.hpp"
#include "languages/cpp/harness/undefined_symbols.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

// The student's files come first, as in every other build, so that their objects are shared.
Staging staging_of(const BuildRequest& request, const Harness& harness) {
    std::vector<SourceFile> files = request.all_files();
    files.insert(files.end(), harness.files.begin(), harness.files.end());
    return Staging(std::move(files), request.prelude);
}

class HarnessBuilder {
public:
    HarnessBuilder(Toolchain& toolchain, const BuildRequest& request, const Harness& harness)
        : toolchain_(toolchain),
          request_(request),
          harness_(harness),
          files_(staging_of(request, harness)),
          settings_(settings_for(toolchain, request)) {}

    BuildAttempt run() {
        // So that no job is idle while one solution is built.
        const std::vector<std::string> names =
            followed_by(followed_by(harness_.required, harness_.spares), harness_.helpers);
        parallel_for(
            names.size(), toolchain_.workshop().jobs(),
            sandbox::charged([&](std::size_t i) { object_of(files_.index_of(names[i])); }));
        bool is_whole = true;
        for (const std::string& name : harness_.required) is_whole &= add(files_.index_of(name));
        for (const std::string& name : harness_.helpers) add(files_.index_of(name));
        is_whole &= add_provided_sources();
        FileSet spares;
        for (const std::string& name : harness_.spares) spares.insert(files_.index_of(name));
        add_needed(spares, linked_symbols(), [](auto& tied) { return FileSet{*tied.begin()}; });
        build_.idle_spares = files_.names_of(filtered(spares, [&](std::size_t source) {
            return object_of(source).product && std::ranges::count(linked_, source) == 0;
        }));
        add_student_sources();
        if (is_whole && build_.ambiguity.empty()) link();

        BuildAttempt attempt{build_, clash()};
        for (std::string* log :
             {&attempt.build.own_log, &attempt.build.harness_log, &attempt.build.authors_log})
            *log = shown_log(files_.with_real_names(*log));
        for (const std::size_t file : used_) {
            if (is_students(file)) attempt.build.sources.push_back(files_[file]);
            if (is_tests(file)) attempt.build.tests.push_back(files_[file]);
        }
        for (const std::size_t source : broken_) {
            if (is_students(source))
                (used_.contains(source) ? attempt.broken : attempt.broken_strays).insert(source);
        }
        return attempt;
    }

private:
    bool is_students(std::size_t file) const { return files_.origin(file) == Origin::student; }
    bool is_tests(std::size_t file) const { return files_.origin(file) == Origin::tests; }
    bool has_students_code(std::size_t source) const {
        return std::ranges::any_of(files_.with_includes(source),
                                   [&](std::size_t file) { return is_students(file); });
    }

    const Object& object_of(std::size_t source) {
        return objects_.get(std::to_string(source), [&] {
            return Object(compile_for_harness(toolchain_, files_.unit(source), request_, harness_));
        });
    }

    // Choosing the sources

    // False if it does not compile.
    bool add(std::size_t source) {
        const Object& object = object_of(source);
        (is_tests(source) ? build_.harness_log : build_.own_log) += object.log;
        build_.passed_limit |= object.passed_limit;
        used_.merge(files_.with_includes(source));
        if (object.product) {
            linked_.push_back(source);
            (is_students(source) ? students_ : instructors_).add(object.symbols);
            return true;
        }
        broken_.insert(source);
        if (!has_students_code(source) && !contains(object.log, "No such file") &&
            !contains(object.log, "file not found"))
            build_.authors_log += object.log;
        return false;
    }

    bool is_always_linked(std::size_t students_source) const {
        return request_.linking == Linking::all_sources && files_[students_source].is_named;
    }

    // Those of one origin that no other file of the program includes.
    FileSet separate_sources(Origin origin) const {
        const FileSet sources = files_.sources_of(origin);
        const FileSet included = files_.included_by(filtered(sources, [&](std::size_t source) {
            return origin != Origin::student || is_always_linked(source);
        }));
        return filtered(sources, [&](std::size_t source) {
            return !used_.contains(source) && !included.contains(source);
        });
    }

    // False if the one that starts the program does not compile.
    bool add_provided_sources() {
        bool is_whole = true;
        for (const std::size_t source : separate_sources(Origin::provided)) {
            const SourceFile& file = files_[source];
            if (is_framework_file(file.name)) {
                if (harness_.has_default_main && !contains(file.name, "_main.")) add(source);
            } else if (!defines_function(file.text, "main")) {
                add(source);
            } else if (harness_.required.empty()) {
                is_whole &= add(source);
            }
        }
        return is_whole;
    }

    Symbols linked_symbols() const {
        Symbols all = instructors_;
        all.add(students_);
        all.strong.erase("main");
        return all;
    }

    // Adds those of `sources` that a program with these symbols needs. Returns those between which
    // nothing decides.
    FileSet add_needed(const FileSet& sources, const Symbols& symbols,
                       const LinkSet::Preference& narrow) {
        std::map<std::size_t, const Symbols*> offered;
        for (const std::size_t source : sources) {
            if (object_of(source).product) offered[source] = &object_of(source).symbols;
            if (!object_of(source).product) broken_.insert(source);
        }
        const LinkSet needed(files_.size(), symbols, offered, narrow);
        for (std::size_t i = 1; i < needed.units().size(); ++i) add(needed.units()[i]);
        return needed.rivals();
    }

    void add_student_sources() {
        FileSet offered;
        for (const std::size_t source : separate_sources(Origin::student)) {
            // One with a main() is a program of its own, unless the harness needs something of it.
            if (is_always_linked(source) && !object_of(source).symbols.defines("main") &&
                !defines_function(files_[source].text, "main")) {
                add(source);
            } else {
                offered.insert(source);
            }
        }
        // What the instructor's objects define is no rival to a student's helper. And where both
        // have it, the student's code means the student's, unless that is a stand-in beside their
        // own main().
        Symbols symbols = instructors_;
        symbols.weak.merge(std::exchange(symbols.strong, {}));
        std::erase_if(symbols.needed, [&](auto& name) { return symbols.defines(name); });
        for (const std::size_t source : offered) {
            if (object_of(source).symbols.defines("main")) continue;
            for (const auto& name : object_of(source).symbols.strong) symbols.weak.erase(name);
        }
        symbols.add(students_);
        symbols.strong.erase("main");
        const FileSet rivals = add_needed(offered, symbols, [&](FileSet tied) {
            prefer(tied, [&](std::size_t file) { return files_[file].is_named; });
            return files_.without_copies(tied);
        });
        if (!rivals.empty())
            build_.ambiguity = Message("ambiguous.for_tests", {{"files", files_.names_of(rivals)}});
    }

    // Keeping the two sides' names apart

    // The student's files that the instructor's include, as a source of their own. `after` follows.
    Object headers_alone(const std::string& after = "") const {
        std::string text;
        for (const std::size_t file :
             filtered(used_, [&](auto one) { return !is_students(one); })) {
            for (const Include& include : includes_in(files_[file].text)) {
                const std::optional<std::size_t> meant = files_.meant_by(include.name, file);
                if (meant && is_students(*meant) && !contains(text, files_.include_line(*meant)))
                    text += files_.include_line(*meant);
            }
        }
        return Object(toolchain_.compile(
            files_.unit_of_text(text + after),
            {followed_by(settings_.flags, harness_.compile_options), settings_.limits}));
    }

    FileSet linked_where(const auto& wanted) const {
        return filtered(FileSet(linked_.begin(), linked_.end()), wanted);
    }

    // A name that has kept it from making the program that the tests mean.
    std::optional<NameClash> clash() {
        std::optional<NameClash> found = find_name_clash(build_.harness_log, files_);
        if (found && (!found->needs_sound_headers || headers_alone().product)) return found;
        // A test that only declares a helper would get the one in the student's header, unasked.
        const FileSet tests = linked_where([&](std::size_t source) { return is_tests(source); });
        const FileSet headers =
            filtered(files_.with_includes(tests), [&](auto file) { return is_students(file); });
        for (const std::size_t source : tests) {
            if (headers.empty() || has_students_code(source)) continue;
            const auto names = names_in_both(object_of(source).symbols, files_, headers);
            if (names.empty()) continue;
            found = find_name_clash(headers_alone(files_.include_line(source)).log, files_);
            if (found && names.contains(found->name)) return found;
        }
        return std::nullopt;
    }

    // The objects to link, in which each side means its own thing by a name that both define.
    std::vector<LinkInput> separated_objects() {
        const std::set<std::string> own = private_symbols(
            students_, instructors_, files_,
            files_.with_includes(linked_where([&](auto source) { return !is_students(source); })),
            Lazy<Symbols>([&] { return headers_alone().symbols; }));
        std::vector<LinkInput> inputs;
        for (const std::size_t source : linked_) {
            const Object& object = object_of(source);
            inputs.push_back(
                {is_students(source) ? object_name(source) : files_[source].name + ".o",
                 *object.product});
            const auto has = [&](const std::string& name) {
                return object.symbols.defines(name) || object.symbols.needed.contains(name);
            };
            if (!is_students(source) || std::ranges::none_of(own, has)) continue;
            const std::string bytes = with_symbols_renamed(object.product->open(), own, ".own");
            const Digest key = store::cache_key("edited object", {hash_of(bytes)});
            const store::Cache& cache = toolchain_.workshop().cache();
            const std::optional<store::Blob> kept = cache.find_file(key);
            inputs.back().object =
                kept ? *kept : cache.keep_file(key, Descriptor::in_memory(bytes));
        }
        return inputs;
    }

    // Linking

    // g++ puts a class's table of virtual functions beside the first of them that is not inline. If
    // a student has not written that one, no object of the class could be used at all. These
    // pragmas have it put the tables of a header's classes into a source of ours.
    Object table_named(const std::string& symbol) const {
        const std::string name = replace_all(demangled(symbol), "vtable for ", "");
        std::vector<SourceFile> files = files_.files();
        for (const std::size_t file : used_) {
            if (is_source_name(files[file].name) ||
                !defines_class(files[file].text, name.substr(name.rfind(':') + 1)))
                continue;
            files[file].text.insert(0, "#pragma interface \"grader\"\n");
            const Unit unit = Staging(files, request_.prelude)
                                  .unit_of_text("#pragma implementation \"grader\"\n" +
                                                files_.include_line(file));
            return Object(toolchain_.compile(unit, {followed_by(settings_.flags, {"-w"})}));
        }
        return Object();
    }

    // A second copy of a header's function does no harm, but a variable would be set up twice.
    static bool defines_variable(const Object& table) {
        return std::ranges::any_of(table.symbols.strong, [&](const std::string& name) {
            return table.symbols.variables.contains(name);
        });
    }

    bool is_needed_by_framework_alone(const std::string& name) {
        return std::ranges::all_of(linked_, [&](std::size_t source) {
            return (!is_students(source) && is_framework_file(files_[source].name)) ||
                   !object_of(source).symbols.needed.contains(name);
        });
    }

    void link() {
        Symbols symbols = linked_symbols();
        std::vector<LinkInput> objects;
        if (request_.is_checked && symbols.needed.contains("grader_gtest_templates")) {
            const Flags flags = followed_by(settings_.flags, harness_.compile_options);
            const Object templates({common_templates(toolchain_, {"gtest/gtest.h"}, flags)});
            objects.push_back({"grader-gtest-templates.o", *templates.product});
            std::erase_if(symbols.needed,
                          [&](auto& name) { return templates.symbols.defines(name); });
        }
        // A framework writes its report from memory of its own.
        std::erase_if(symbols.needed, [&](const std::string& name) {
            return is_unseen_call(name) && is_needed_by_framework_alone(name);
        });
        build_.has_unset_locals = has_unset_locals(symbols);
        build_.borrows_inline_code = borrows_inline_code(symbols);
        BuildRequest runtime = request_;
        runtime.function.reset();
        if (!harness_.has_default_main)
            runtime.runtime.push_back({"grader-end.cpp", std::string(asset("cpp/driver_end.cpp"))});
        StepSettings settings{followed_by(settings_.flags, harness_.link_options), settings_.limits,
                              harness_.own_link_options};
        std::ranges::copy(runtime_objects(toolchain_, runtime, symbols, settings),
                          std::back_inserter(objects));
        std::ranges::copy(separated_objects(), std::back_inserter(objects));
        const auto is_main_of_tests = [&](std::size_t source) {
            return is_tests(source) && object_of(source).symbols.defines("main") &&
                   mentions(files_[source].text, "main");
        };
        if (!harness_.has_default_main || std::ranges::none_of(linked_, is_main_of_tests))
            settings.own_options.emplace_back("-Wl,--wrap=main");

        std::set<std::string> undefined;
        const auto try_linking = [&] {
            std::vector<LinkInput> inputs = objects;
            if (!undefined.empty()) {
                const StepResult made =
                    toolchain_.compile({{{"stand-ins.cpp", stand_ins_for(undefined)}}}, {{"-w"}});
                if (made.product) inputs.push_back({"stand-ins.o", *made.product});
            }
            inputs.insert(inputs.end(), harness_.archives.begin(), harness_.archives.end());
            return toolchain_.link(inputs, settings);
        };
        StepResult linked = try_linking();
        settings.own_options.emplace_back("-Wl,--no-demangle");
        std::set<std::string> needed = symbols.needed;
        // In rounds, since a long log is cut, and a table needs other symbols in its turn.
        for (bool may_help = true; !linked.product && std::exchange(may_help, false);) {
            const StepResult tried = try_linking();
            if (tried.product) linked = tried;
            for (const std::string& symbol : undefined_symbols_in(tried.log)) {
                if (needed.erase(symbol) == 0 || undefined.contains(symbol)) continue;
                may_help = true;
                const Object table = symbol.starts_with("_ZTV") ? table_named(symbol) : Object();
                if (!table.symbols.defines(symbol)) {
                    undefined.insert(symbol);
                    continue;
                }
                objects.push_back({fmt::format("table-{}.o", objects.size()), *table.product});
                // The rest of its header came with it, and what only that needs is not missed.
                settings.own_options.emplace_back("-Wl,--gc-sections");
                if (!contains(linked.log, "multiple definition") && !defines_variable(table))
                    settings.own_options.emplace_back("-Wl,--allow-multiple-definition");
                needed.insert(table.symbols.needed.begin(), table.symbols.needed.end());
                for (std::set<std::string>* missed : {&needed, &undefined})
                    std::erase_if(*missed, [&](auto& name) { return table.symbols.defines(name); });
            }
        }
        build_.program = toolchain_.runnable(linked.product);
        build_.harness_log += linked.log;
        build_.passed_limit |= linked.passed_limit;
        if (!undefined.empty()) account_for(undefined);
    }

    void account_for(const std::set<std::string>& undefined) {
        for (const std::string& symbol : undefined) {
            build_.undefined.push_back(demangled(symbol));
            build_.harness_needs_undefined |= std::ranges::any_of(linked_, [&](std::size_t source) {
                return is_tests(source) && object_of(source).symbols.needed.contains(symbol);
            });
        }
        // What is missing is probably in a source that did not compile.
        for (const std::size_t source :
             filtered(broken_, [&](auto one) { return !used_.contains(one); })) {
            const auto is_its_header = [&](std::size_t file) {
                return files_.stem_of(file) == files_.stem_of(source);
            };
            const bool is_stray = is_students(source) && !files_[source].is_named &&
                                  request_.linking == Linking::all_sources;
            if (!is_stray || std::ranges::any_of(used_, is_its_header)) add(source);
        }
    }

    Toolchain& toolchain_;
    const BuildRequest& request_;
    const Harness& harness_;
    const Staging files_;
    const StepSettings settings_;
    Memo<Object> objects_;
    std::vector<std::size_t> linked_;  // In the order of linking.
    Symbols students_;                 // Of the student's among them,
    Symbols instructors_;              // and of all the others.
    FileSet used_;                     // With what they include, and those that did not compile.
    FileSet broken_;                   // Also those that were only offered.
    HarnessBuild build_;               // Its logs have the staged names.
};

}  // namespace

HarnessBuild build_harness(Toolchain& toolchain, const BuildRequest& request,
                           const Harness& harness) {
    return build_around_clashes(request, [&](const BuildRequest& renamed) {
        return HarnessBuilder(toolchain, renamed, harness).run();
    });
}

HarnessUnit unit_of_harness(const BuildRequest& request, const Harness& harness,
                            const std::string& source) {
    const Staging files = staging_of(request, harness);
    HarnessUnit found{files.unit(files.index_of(source))};
    for (const std::size_t file : files.with_includes(files.index_of(source))) {
        if (files.origin(file) == Origin::student) found.student_files.insert(files[file].name);
    }
    return found;
}

}  // namespace grader::cpp
