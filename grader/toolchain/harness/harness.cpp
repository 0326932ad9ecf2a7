#include "toolchain/harness/harness.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "toolchain/build/link_set.hpp"
#include "toolchain/build/runtime_objects.hpp"
#include "toolchain/harness/framework_first.hpp"
#include "toolchain/harness/macro_guard.hpp"
#include "toolchain/harness/undefined_symbols.hpp"
#include "toolchain/harness/virtual_tables.hpp"
#include "toolchain/source/framework_files.hpp"
#include "toolchain/source/lexer.hpp"

namespace grader::toolchain {
namespace {

// The student's files come first, as in every other build, so that their objects are shared.
std::vector<SourceFile> staged_files(const BuildRequest& request, const Harness& harness) {
    std::vector<SourceFile> files = request.all_files();
    files.insert(files.end(), harness.files.begin(), harness.files.end());
    if (harness.has_default_main) guard_against_macros(files);
    return files;
}

std::size_t index_of(const std::vector<SourceFile>& files, const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(files, name, &SourceFile::name) -
                                    files.begin());
}

bool is_optimised(const Flags& flags) {
    const auto last = std::find_if(flags.rbegin(), flags.rend(),
                                   [](const std::string& flag) { return flag.starts_with("-O"); });
    return last != flags.rend() && *last != "-O0";
}

class HarnessBuilder {
public:
    HarnessBuilder(BuildSteps& steps, const BuildRequest& request, const Harness& harness)
        : steps_(steps),
          request_(request),
          harness_(harness),
          files_(staged_files(request, harness)),
          staging_(files_, request.prelude),
          settings_{request.all_flags(), build_limits_for(request.memory)} {
        // An object that is left for the linker to compile does not list its symbols.
        if (contains(join(request.flags, " "), "-flto")) settings_.flags.emplace_back("-fno-lto");
    }

    HarnessBuild run() && {
        compile_at_once();
        bool is_whole = true;
        for (const std::string& name : harness_.required) is_whole &= add(index_of(files_, name));
        for (const std::string& name : harness_.helpers) add(index_of(files_, name));
        is_whole &= add_provided_sources();
        add_spares();
        add_student_sources();
        if (is_whole && build_.ambiguity.empty()) link();
        for (const std::size_t file : used_) {
            if (origin(file) == Origin::student) build_.sources.push_back(files_[file]);
        }
        build_.own_log = shown_log(staging_.with_real_names(build_.own_log));
        build_.harness_log = shown_log(staging_.with_real_names(build_.harness_log));
        build_.authors_log = shown_log(staging_.with_real_names(build_.authors_log));
        return std::move(build_);
    }

private:
    struct Object : StepResult {
        Symbols symbols;
    };

    Origin origin(std::size_t file) const { return origin_of(files_[file].name); }

    bool includes_students_code(std::size_t source) const {
        return std::ranges::any_of(staging_.with_includes(source), [&](std::size_t file) {
            return origin(file) == Origin::student;
        });
    }

    StepResult compile(std::size_t source) const {
        const bool has_students_code = includes_students_code(source);
        const bool is_framework =
            origin(source) != Origin::student && is_framework_file(files_[source].name);
        StepSettings settings = settings_;
        // A framework takes long to optimise, and no time to run.
        if (is_framework) settings.flags = followed_by(request_.flags, {"-O0"});
        if (origin(source) == Origin::tests || is_framework) {
            settings.flags = followed_by(settings.flags, harness_.compile_options);
            settings.flags.emplace_back(has_students_code ? "-Wno-error" : "-w");
        }
        const Unit unit = staging_.unit(source);
        if (has_students_code ||
            (origin(source) == Origin::tests && !harness_.is_trusted && !is_framework)) {
            StepResult result = compile_with_framework_first(steps_, unit, settings);
            if (!result.product || !contains(result.log, "-Wreturn-type") ||
                !is_optimised(settings.flags))
                return result;
            // A function that ends without a return would run on into whatever follows it, and
            // that can be the end of a test that passes.
            settings.flags = followed_by(
                settings.flags, {"-fsanitize=return", "-fsanitize-undefined-trap-on-error"});
            return steps_.compile(unit, settings);
        }
        settings.limits.time *= 10;
        return steps_.compile_once(unit, settings);
    }

    // So that no job is idle while one solution is built.
    void compile_at_once() {
        std::vector<std::size_t> sources;
        for (const auto* names : {&harness_.required, &harness_.helpers}) {
            for (const std::string& name : *names) sources.push_back(index_of(files_, name));
        }
        for (const std::size_t source : sources) objects_[source];
        parallel_for(sources.size(), steps_.jobs(),
                     [&](std::size_t i) { objects_.at(sources[i]) = compiled(sources[i]); });
    }

    Object compiled(std::size_t source) const {
        Object object{compile(source)};
        if (object.product) object.symbols = symbols_of(object.product->open());
        return object;
    }

    const Object& object_of(std::size_t source) {
        const auto known = objects_.find(source);
        return known != objects_.end() ? known->second : objects_[source] = compiled(source);
    }

    // False if it does not compile.
    bool add(std::size_t source) {
        const Object& object = object_of(source);
        (origin(source) == Origin::tests ? build_.harness_log : build_.own_log) += object.log;
        build_.passed_limit |= object.passed_limit;
        used_.merge(staging_.with_includes(source));
        const bool is_the_authors =
            origin(source) != Origin::student && !includes_students_code(source) &&
            !contains(object.log, "No such file") && !contains(object.log, "file not found");
        if (!object.product && is_the_authors) build_.authors_log += object.log;
        if (!object.product) return false;
        linked_.push_back(source);
        return true;
    }

    // Those of one origin that are compiled on their own.
    FileSet sources_of(Origin wanted) const {
        FileSet sources;
        FileSet included = used_;
        for (std::size_t file = 0; file < files_.size(); ++file) {
            if (origin(file) != wanted || !is_source_name(files_[file].name)) continue;
            sources.insert(file);
            if (wanted == Origin::student && request_.linking != Linking::all_sources) continue;
            for (const std::size_t other : staging_.with_includes(file)) {
                if (other != file) included.insert(other);
            }
        }
        std::erase_if(sources, [&](std::size_t file) { return included.contains(file); });
        return sources;
    }

    bool add_provided_sources() {
        const bool starts_there = harness_.required.empty();
        bool is_whole = true;
        for (const std::size_t source : sources_of(Origin::provided)) {
            const bool is_framework = is_framework_file(files_[source].name);
            const bool has_main = (!is_framework || contains(files_[source].name, "_main.")) &&
                                  mentions(files_[source].text, "main") &&
                                  (is_framework || defines_function(files_[source].text, "main"));
            if ((has_main && (!starts_there || is_framework)) ||
                (is_framework && !harness_.has_default_main))
                continue;
            if (!add(source)) is_whole &= !has_main;
        }
        return is_whole;
    }

    Symbols linked_symbols() {
        Symbols all;
        for (const std::size_t source : linked_) {
            const Symbols& symbols = object_of(source).symbols;
            all.strong.insert(symbols.strong.begin(), symbols.strong.end());
            all.weak.insert(symbols.weak.begin(), symbols.weak.end());
            all.needed.insert(symbols.needed.begin(), symbols.needed.end());
        }
        all.strong.erase("main");
        return all;
    }

    // Returns those between which nothing decides.
    FileSet add_needed(const FileSet& sources, const LinkSet::Preference& prefer) {
        std::map<std::size_t, const Symbols*> offered;
        for (const std::size_t source : sources) {
            if (object_of(source).product) {
                offered[source] = &object_of(source).symbols;
            } else {
                broken_.insert(source);
            }
        }
        const LinkSet needed(files_.size(), linked_symbols(), offered, prefer);
        for (std::size_t i = 1; i < needed.units().size(); ++i) add(needed.units()[i]);
        return needed.rivals();
    }

    void add_spares() {
        FileSet spares;
        for (const std::string& name : harness_.spares) spares.insert(index_of(files_, name));
        if (!spares.empty())
            add_needed(spares, [](const FileSet& tied) { return FileSet{*tied.begin()}; });
    }

    void add_student_sources() {
        FileSet sources = sources_of(Origin::student);
        if (request_.linking == Linking::all_sources) {
            // One with a main() is a program of its own, unless the harness needs something of it.
            for (const std::size_t source : std::exchange(sources, {})) {
                if (!files_[source].is_named) continue;
                if (object_of(source).symbols.defines("main") ||
                    defines_function(files_[source].text, "main")) {
                    sources.insert(source);
                } else {
                    add(source);
                }
            }
        }
        const FileSet rivals = add_needed(sources, [&](FileSet tied) {
            const auto is_unnamed = [&](std::size_t file) { return !files_[file].is_named; };
            if (!std::ranges::all_of(tied, is_unnamed)) std::erase_if(tied, is_unnamed);
            std::set<std::string_view> texts;
            std::erase_if(
                tied, [&](std::size_t file) { return !texts.insert(files_[file].text).second; });
            return tied;
        });
        std::vector<std::string> names;
        for (const std::size_t file : rivals) names.push_back(files_[file].name);
        if (!names.empty())
            build_.ambiguity = listed(names) + " each define something that the tests need";
    }

    // A student's leftover main() gives way to the instructor's, which is linked before it.
    Flags options_for_main() {
        std::set<std::string> defined;
        std::set<std::string> twice;
        bool has_main = false;
        for (const std::size_t source : linked_) {
            const Symbols& symbols = object_of(source).symbols;
            for (const std::string& name : symbols.strong) {
                if (!defined.insert(name).second) twice.insert(name);
            }
            has_main |= origin(source) == Origin::tests && symbols.defines("main") &&
                        mentions(files_[source].text, "main");
        }
        Flags options;
        if (twice == std::set<std::string>{"main"})
            options.emplace_back("-Wl,--allow-multiple-definition");
        if (harness_.has_default_main && !has_main) options.emplace_back("-Wl,--wrap=main");
        return options;
    }

    StepResult link_with(const std::set<std::string>& stand_ins, const Flags& options) {
        StepSettings settings = settings_;
        std::vector<LinkInput> inputs;
        BuildRequest runtime{.runtime = request_.runtime};
        add_runtime_objects(steps_, runtime, linked_symbols().needed, inputs, settings);
        for (const std::size_t source : linked_) {
            inputs.push_back({origin(source) == Origin::student ? object_name(source)
                                                                : files_[source].name + ".o",
                              *object_of(source).product});
        }
        inputs.insert(inputs.end(), virtual_tables_.begin(), virtual_tables_.end());
        if (!stand_ins.empty()) {
            const StepResult made =
                steps_.compile({{{"stand-ins.cpp", stand_ins_for(stand_ins)}}}, {{"-w"}});
            if (made.product) inputs.push_back({"stand-ins.o", *made.product});
        }
        inputs.insert(inputs.end(), harness_.archives.begin(), harness_.archives.end());
        settings.own_options = followed_by(options_for_main(), options);
        settings.flags = followed_by(settings.flags, harness_.link_options);
        return steps_.link(inputs, settings);
    }

    // False if there is none to add. What they need is added to `needed`.
    bool add_virtual_tables(const std::set<std::string>& missed, std::set<std::string>& needed) {
        const std::size_t known = virtual_tables_.size();
        for (const std::string& symbol : missed) {
            const std::optional<Unit> unit =
                unit_with_virtual_table(symbol, files_, request_.prelude);
            if (!unit) continue;
            const StepResult made = steps_.compile(*unit, {followed_by(settings_.flags, {"-w"})});
            Symbols symbols = made.product ? symbols_of(made.product->open()) : Symbols();
            if (!symbols.defines(symbol) || needed.erase(symbol) == 0) continue;
            virtual_tables_.push_back(
                {fmt::format("table-{}.o", virtual_tables_.size()), *made.product});
            needed.merge(symbols.needed);
        }
        return virtual_tables_.size() > known;
    }

    void link() {
        StepResult linked = link_with({}, {});
        std::set<std::string> needed =
            linked.product ? std::set<std::string>() : linked_symbols().needed;
        std::set<std::string> undefined;
        // In rounds, since a long log is cut.
        for (StepResult tried = linked; !tried.product;) {
            tried = link_with(undefined, {"-Wl,--no-demangle"});
            if (tried.product) linked = tried;
            const std::size_t known = undefined.size() + virtual_tables_.size();
            std::set<std::string> missed = undefined_symbols_in(tried.log, needed);
            // A table brings other symbols with it, so the linker is asked again.
            if (!add_virtual_tables(missed, needed)) undefined.merge(missed);
            if (undefined.size() + virtual_tables_.size() == known) break;
        }
        build_.program = linked.product;
        build_.harness_log += linked.log;
        build_.passed_limit |= linked.passed_limit;
        for (const std::string& symbol : undefined) {
            build_.undefined.push_back(demangled(symbol));
            build_.harness_needs_undefined |= std::ranges::any_of(linked_, [&](std::size_t source) {
                return origin(source) == Origin::tests &&
                       object_of(source).symbols.needed.contains(symbol);
            });
        }
        // What is missing is probably in a source that did not compile.
        for (const std::size_t source : undefined.empty() ? FileSet() : broken_) add(source);
    }

    BuildSteps& steps_;
    const BuildRequest& request_;
    const Harness& harness_;
    const std::vector<SourceFile> files_;
    const Staging staging_;
    StepSettings settings_;
    std::map<std::size_t, Object> objects_;
    std::vector<std::size_t> linked_;  // In the order of linking.
    FileSet used_;                     // With what they include, and those that did not compile.
    FileSet broken_;                   // Of the sources that were only offered.
    std::vector<LinkInput> virtual_tables_;
    HarnessBuild build_;
};

}  // namespace

Digest Harness::identity() const {
    return hash_of_parts({hash_of_sources(files), hash_of_parts(required), hash_of_parts(helpers),
                          hash_of_parts(spares)});
}

HarnessBuild build_harness(BuildSteps& steps, const BuildRequest& request, const Harness& harness) {
    return HarnessBuilder(steps, request, harness).run();
}

HarnessUnit unit_of_harness(const BuildRequest& request, const Harness& harness,
                            const std::string& source) {
    const std::vector<SourceFile> files = staged_files(request, harness);
    const Staging staging(files, request.prelude);
    HarnessUnit found{staging.unit(index_of(files, source))};
    for (const std::size_t file : staging.with_includes(index_of(files, source))) {
        if (origin_of(files[file].name) == Origin::student)
            found.student_files.insert(files[file].name);
    }
    return found;
}

}  // namespace grader::toolchain
