#include "languages/cpp/harness/harness.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/build/link_set.hpp"
#include "languages/cpp/build/runtime_objects.hpp"
#include "languages/cpp/harness/harness_sources.hpp"
#include "languages/cpp/harness/name_clash.hpp"
#include "languages/cpp/harness/undefined_symbols.hpp"
#include "languages/cpp/harness/unoptimised_tests.hpp"
#include "languages/cpp/harness/virtual_tables.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {
namespace {

std::size_t index_of(const std::vector<SourceFile>& files, const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(files, name, &SourceFile::name) -
                                    files.begin());
}

class HarnessBuilder {
public:
    HarnessBuilder(BuildSteps& steps, const BuildRequest& request, const Harness& harness)
        : steps_(steps),
          request_(request),
          harness_(harness),
          sources_(steps, request, harness),
          files_(sources_.files()),
          staging_(sources_.staging()) {}

    BuildAttempt run() {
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
        raw_log_ = staging_.with_real_names(build_.harness_log);
        build_.own_log = shown_log(staging_.with_real_names(build_.own_log));
        build_.harness_log = shown_log(raw_log_);
        build_.authors_log = shown_log(staging_.with_real_names(build_.authors_log));
        BuildAttempt attempt{build_, clash()};
        for (const auto& [source, object] : objects_) {
            if (!object.product && origin(source) == Origin::student)
                (used_.contains(source) ? attempt.broken : attempt.broken_strays).insert(source);
        }
        return attempt;
    }

private:
    struct Object : StepResult {
        Symbols symbols;
    };

    Origin origin(std::size_t file) const { return origin_of(files_[file].name); }

    // A name that has kept it from making the program that the tests mean.
    std::optional<NameClash> clash() {
        std::optional<NameClash> found = find_name_clash(raw_log_, files_);
        if (found && found->needs_sound_headers && !sources_.headers_alone(used_).product)
            found.reset();
        return found ? found : clash_with_helper();
    }

    // A test that only declares a helper would get the one in the student's header, without a word.
    std::optional<NameClash> clash_with_helper() {
        std::vector<std::string_view> headers;
        FileSet seen;
        for (const std::size_t source : linked_) {
            if (origin(source) == Origin::tests) seen.merge(staging_.with_includes(source));
        }
        for (const std::size_t file : seen) {
            if (origin(file) == Origin::student) headers.push_back(files_[file].text);
        }
        for (const std::size_t source : headers.empty() ? std::vector<std::size_t>() : linked_) {
            if (origin(source) != Origin::tests || sources_.includes_students_code(source))
                continue;
            const std::set<std::string> names = names_in_both(object_of(source).symbols, headers);
            if (names.empty()) continue;
            const std::string log =
                staging_.with_real_names(sources_.headers_alone(used_, source).log);
            std::optional<NameClash> found = find_name_clash(log, files_);
            if (found && names.contains(found->name)) return found;
        }
        return std::nullopt;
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
        Object object{sources_.compile(source)};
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
            origin(source) != Origin::student && !sources_.includes_students_code(source) &&
            !contains(object.log, "No such file") && !contains(object.log, "file not found");
        if (!object.product && is_the_authors) build_.authors_log += object.log;
        if (!object.product) return false;
        linked_.push_back(source);
        return true;
    }

    bool is_always_linked(std::size_t students_source) const {
        return request_.linking == Linking::all_sources && files_[students_source].is_named;
    }

    // Those of one origin that are compiled on their own.
    FileSet sources_of(Origin wanted) const {
        FileSet sources;
        FileSet included = used_;
        for (std::size_t file = 0; file < files_.size(); ++file) {
            if (origin(file) != wanted || !is_source_name(files_[file].name)) continue;
            sources.insert(file);
            if (wanted == Origin::student && !is_always_linked(file)) continue;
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

    // Of the linked objects of the student's, or of all the others.
    Symbols symbols_of_side(bool is_students) {
        Symbols all;
        for (const std::size_t source : linked_) {
            if ((origin(source) == Origin::student) == is_students)
                all.add(object_of(source).symbols);
        }
        return all;
    }

    Symbols linked_symbols() {
        Symbols all = symbols_of_side(false);
        all.add(symbols_of_side(true));
        all.strong.erase("main");
        return all;
    }

    // What the instructor's objects define is no rival to a student's helper. And where both have
    // it, the student's code means the student's, unless that is a stand-in beside their own
    // main().
    Symbols linked_symbols_for(const std::map<std::size_t, const Symbols*>& students) {
        Symbols instructors = symbols_of_side(false);
        instructors.weak.merge(std::exchange(instructors.strong, {}));
        std::erase_if(instructors.needed, [&](auto& name) { return instructors.defines(name); });
        for (const auto& [source, symbols] : students) {
            if (symbols->defines("main")) continue;
            for (const std::string& name : symbols->strong) instructors.weak.erase(name);
        }
        instructors.add(symbols_of_side(true));
        instructors.strong.erase("main");
        return instructors;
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
        const bool are_students = !sources.empty() && origin(*sources.begin()) == Origin::student;
        const LinkSet needed(files_.size(),
                             are_students ? linked_symbols_for(offered) : linked_symbols(), offered,
                             prefer);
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
        // One with a main() is a program of its own, unless the harness needs something of it.
        std::erase_if(sources, [&](std::size_t source) {
            if (!is_always_linked(source) || object_of(source).symbols.defines("main") ||
                defines_function(files_[source].text, "main"))
                return false;
            add(source);
            return true;
        });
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
        if (!names.empty()) build_.ambiguity = Message("ambiguous.for_tests", {{"files", names}});
    }

    // The objects to link, in which each side means its own thing by a name that both define.
    std::vector<LinkInput> separated_objects() {
        Sides sides{symbols_of_side(true), symbols_of_side(false)};
        sources_.add_texts(sides, linked_);
        sides.of_headers = [&] {
            const StepResult alone = sources_.headers_alone(used_);
            return alone.product ? symbols_of(alone.product->open()) : Symbols();
        };
        const std::set<std::string> own = private_symbols(sides);
        std::vector<LinkInput> inputs;
        for (const std::size_t source : linked_) {
            const Object& object = object_of(source);
            if (origin(source) != Origin::student) {
                inputs.push_back({files_[source].name + ".o", *object.product});
                continue;
            }
            const bool has_some = std::ranges::any_of(own, [&](const std::string& name) {
                return object.symbols.defines(name) || object.symbols.needed.contains(name);
            });
            inputs.push_back(
                {object_name(source),
                 has_some ? steps_.keep(with_symbols_renamed(object.product->open(), own, ".own"))
                          : *object.product});
        }
        return inputs;
    }

    bool tests_have_main() {
        return std::ranges::any_of(linked_, [&](std::size_t source) {
            return origin(source) == Origin::tests && object_of(source).symbols.defines("main") &&
                   mentions(files_[source].text, "main");
        });
    }

    StepResult link_with(const std::set<std::string>& stand_ins, const Flags& options) {
        StepSettings settings = sources_.settings();
        std::vector<LinkInput> inputs;
        BuildRequest runtime{.sources = request_.sources,
                             .runtime = request_.runtime,
                             .fills_memory = request_.fills_memory};
        if (!harness_.has_default_main)
            runtime.runtime.push_back({"grader-end.cpp", std::string(asset("cpp/driver_end.cpp"))});
        add_runtime_objects(steps_, runtime, linked_symbols(), inputs, settings);
        inputs.insert(inputs.end(), separated_.begin(), separated_.end());
        inputs.insert(inputs.end(), virtual_tables_.begin(), virtual_tables_.end());
        if (!stand_ins.empty()) {
            const StepResult made =
                steps_.compile({{{"stand-ins.cpp", stand_ins_for(stand_ins)}}}, {{"-w"}});
            if (made.product) inputs.push_back({"stand-ins.o", *made.product});
        }
        inputs.insert(inputs.end(), harness_.archives.begin(), harness_.archives.end());
        settings.own_options =
            followed_by(followed_by(settings.own_options, harness_.own_link_options), options);
        if (!harness_.has_default_main || !tests_have_main())
            settings.own_options.emplace_back("-Wl,--wrap=main");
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
            const StepResult made =
                steps_.compile(*unit, {followed_by(sources_.settings().flags, {"-w"})});
            Symbols symbols = made.product ? symbols_of(made.product->open()) : Symbols();
            if (!symbols.defines(symbol) || needed.erase(symbol) == 0) continue;
            virtual_tables_.push_back(
                {fmt::format("table-{}.o", virtual_tables_.size()), *made.product});
            needed.merge(symbols.needed);
        }
        return virtual_tables_.size() > known;
    }

    void link() {
        separated_ = separated_objects();
        build_.has_unset_locals = has_unset_locals(linked_symbols().needed);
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
        build_.program = steps_.toolchain().runnable(linked.product);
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
        for (const std::size_t source : undefined.empty() ? FileSet() : broken_) {
            const auto is_its_header = [&](std::size_t file) {
                return fs::path(files_[file].name).stem() == fs::path(files_[source].name).stem();
            };
            const bool is_stray = origin(source) == Origin::student && !files_[source].is_named &&
                                  request_.linking == Linking::all_sources;
            if (!is_stray || std::ranges::any_of(used_, is_its_header)) add(source);
        }
    }

    BuildSteps& steps_;
    const BuildRequest& request_;
    const Harness& harness_;
    const HarnessSources sources_;
    const std::vector<SourceFile>& files_;
    const Staging& staging_;
    std::map<std::size_t, Object> objects_;
    std::vector<std::size_t> linked_;  // In the order of linking.
    FileSet used_;                     // With what they include, and those that did not compile.
    FileSet broken_;                   // Of the sources that were only offered.
    std::vector<LinkInput> separated_;
    std::vector<LinkInput> virtual_tables_;
    std::string raw_log_;  // Of the harness, with the prefixes.
    HarnessBuild build_;
};

}  // namespace

HarnessBuild build_harness(BuildSteps& steps, const BuildRequest& request, const Harness& harness) {
    const auto build_with = [&](const Harness& tests) {
        return build_around_clashes(request, [&](const BuildRequest& renamed) {
            return HarnessBuilder(steps, renamed, tests).run();
        });
    };
    HarnessBuild build = build_with(harness);
    if (build.program || !shows_our_pragmas(build.harness_log)) return build;
    Harness as_written = harness;
    for (SourceFile& file : as_written.files) file.text = without_our_pragmas(file.text);
    return build_with(as_written);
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

}  // namespace grader::cpp
