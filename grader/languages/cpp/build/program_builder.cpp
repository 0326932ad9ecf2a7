#include "languages/cpp/build/program_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/verbose.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/build/driver.hpp"
#include "languages/cpp/build/link_set.hpp"
#include "languages/cpp/build/runtime_objects.hpp"
#include "languages/cpp/build/solution_step.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {
namespace {

struct CompiledSource : StepResult {
    Symbols symbols;
};

// The program that starts from one source.
struct Candidate : StepResult {
    std::size_t entry = 0;
    FileSet files;   // Its units, and what they include.
    FileSet rivals;  // Helpers between which nothing decides.
    bool failed_to_link = false;
    bool has_uncalled = false;
    bool has_unset_locals = false;
};

// Keeps the items that are `wanted`, unless none is.
template <class Items>
void prefer(Items& items, const auto& wanted) {
    if (std::ranges::any_of(items, wanted)) std::erase_if(items, std::not_fn(wanted));
}

class ProgramBuilder {
public:
    /// Only the first `own_files` of `files` can be the entry.
    ProgramBuilder(BuildSteps& steps, const BuildRequest& request,
                   const std::vector<SourceFile>& files, std::size_t own_files)
        : steps_(steps),
          request_(request),
          files_(files),
          own_files_(own_files),
          entry_name_(request.function ? request.function->name : "main"),
          staging_(files, request.prelude),
          settings_{working_flags(steps, request), build_limits_for(request.memory)} {
        for (std::size_t file = 0; file < files.size(); ++file) {
            if (is_source_name(files[file].name)) sources_.insert(file);
            if (defines_entry(files[file].text)) definers_.insert(file);
        }
        // An object that is left for the linker to compile does not list its symbols.
        if (sources_.size() > 1 && contains(join(request.flags, " "), "-flto"))
            settings_.flags.emplace_back("-fno-lto");
    }

    Build run() {
        std::vector<Candidate> all = candidates();
        if (all.empty()) return without_entry();
        std::vector<Candidate> best = all;
        prefer(best, [](const Candidate& one) { return one.product || !one.rivals.empty(); });
        prefer(best, [&](const Candidate& one) { return is_named(one.entry); });
        prefer(best, [&](const Candidate& one) { return has_named_file(one); });
        prefer(best, [&](const Candidate& one) { return definers_.contains(one.entry); });
        drop_copies_and_wrappers(best);

        const Candidate& chosen = best[0];
        Build build = build_of(chosen);
        if (best.size() > 1 && (chosen.product || !chosen.rivals.empty())) {
            FileSet entries;
            for (const Candidate& one : best) entries.insert(one.entry);
            build.ambiguity = Message("ambiguous.entries",
                                      {{"files", names_of(entries)}, {"function", entry_name_}});
        } else if (!chosen.rivals.empty()) {
            build.ambiguity =
                Message("ambiguous.definitions",
                        {{"files", names_of(chosen.rivals)}, {"entry", names_of({chosen.entry})}});
        } else if (chosen.product) {
            build.doubts = doubts_about(chosen, all);
        }
        if (!build.ambiguity.empty()) build.program.reset();
        if (is_verbose() && request_.graded_for != nullptr) log_choices(chosen);
        return build;
    }

private:
    bool defines_entry(std::string_view text) const {
        const bool is_method = request_.function && !request_.function->class_name.empty();
        return is_method ? defines_class(text, request_.function->class_name)
                         : defines_function(text, entry_name_);
    }

    bool is_provided(std::size_t file) const {
        return origin_of(files_[file].name) == Origin::provided;
    }

    bool is_named(std::size_t file) const { return file < own_files_ && files_[file].is_named; }

    bool has_named_file(const Candidate& candidate) const {
        return std::ranges::any_of(candidate.files, [&](auto file) { return is_named(file); });
    }

    std::string names_of(const FileSet& files) const {
        std::vector<std::string> names;
        for (const std::size_t file : files) names.push_back(files_[file].name);
        return listed(names);
    }

    const CompiledSource& compiled(std::size_t source, bool with_call = false) {
        const auto [known, is_new] = compiled_.try_emplace({source, with_call});
        if (!is_new) return known->second;
        const Unit unit = staging_.unit(source, with_call ? call_source(*request_.function) : "");
        known->second = {compile_solution(steps_, unit, settings_, request_)};
        if (known->second.product)
            known->second.symbols = symbols_of(known->second.product->open());
        return known->second;
    }

    const CompiledSource& compiled_as_entry(std::size_t source) {
        const CompiledSource& entry = compiled(source, request_.function.has_value());
        // An unclosed brace would be blamed on our call, so the file's own errors come first.
        const bool is_broken =
            !entry.product && blames_call(entry.log) && !compiled(source).product;
        return is_broken ? compiled(source) : entry;
    }

    bool sees_word(std::size_t source, std::string_view word) const {
        return std::ranges::any_of(staging_.with_includes(source), [&](std::size_t file) {
            return mentions(files_[file].text, word);
        });
    }

    bool is_entry(std::size_t source) {
        if (request_.function) return sees_word(source, entry_name_);
        const CompiledSource& object = compiled(source);
        return object.product ? object.symbols.defines("main") : sees_word(source, "main");
    }

    // A named source with the entry stands against all but those that only wrap it, in case it
    // needs that to compile.
    std::vector<Candidate> candidates() {
        std::vector<Candidate> found;
        FileSet named;
        for (const std::size_t source : sources_) {
            if (!is_named(source) || !is_entry(source)) continue;
            named.insert(source);
            found.push_back(candidate_from(source));
        }
        if (std::ranges::any_of(found, [](const auto& one) { return one.product.has_value(); }))
            return found;
        for (const std::size_t source : sources_) {
            if (source >= own_files_ || is_named(source)) continue;
            const bool wraps_named =
                !definers_.contains(source) && overlap(staging_.with_includes(source), named);
            if ((named.empty() || wraps_named) && is_entry(source))
                found.push_back(candidate_from(source));
        }
        return found;
    }

    static bool overlap(const FileSet& a, const FileSet& b) {
        return std::ranges::any_of(a, [&](std::size_t file) { return b.contains(file); });
    }

    // Another whole program can lend nothing, so it is not even compiled.
    FileSet helpers_for(std::size_t entry) const {
        FileSet helpers = sources_;
        std::erase_if(helpers, [&](std::size_t source) {
            return source == entry || (!request_.function && definers_.contains(source));
        });
        return helpers;
    }

    FileSet likeliest(FileSet helpers, std::size_t entry) const {
        helpers = staging_.closest(helpers, entry);
        const FileSet seen = staging_.with_includes(entry);
        prefer(helpers, [&](std::size_t helper) { return is_named(helper); });
        prefer(helpers, [&](std::size_t helper) {
            return std::ranges::any_of(seen, [&](std::size_t file) {
                return file != entry && stem_key(file) == stem_key(helper);
            });
        });
        prefer(helpers,
               [&](std::size_t helper) { return contains(stem_key(helper), stem_key(entry)); });
        std::set<std::string_view> texts;
        std::erase_if(helpers,
                      [&](auto helper) { return !texts.insert(files_[helper].text).second; });
        return helpers;
    }

    std::ptrdiff_t depth_of(std::size_t file) const {
        return std::ranges::count(files_[file].name, '/');
    }

    std::string stem_key(std::size_t file) const {
        return to_lower(fs::path(files_[file].name).stem().native());
    }

    Candidate candidate_from(std::size_t entry) {
        const CompiledSource& first = compiled_as_entry(entry);
        if (!first.product) return {first, entry, staging_.with_includes(entry)};
        std::map<std::size_t, const Symbols*> helpers;
        for (const std::size_t helper : helpers_for(entry)) {
            if (compiled(helper).product) helpers[helper] = &compiled(helper).symbols;
        }
        const LinkSet needed(entry, first.symbols, helpers,
                             [&](const FileSet& tied) { return likeliest(tied, entry); });
        if (!needed.rivals().empty()) return {{}, entry, files_of(needed), needed.rivals()};

        const FileSet needed_files = files_of(needed);
        const auto with_uncalled = [&](Linking linking) {
            LinkSet set = needed;
            for (const auto& [helper, symbols] : helpers) {
                if (needed_files.contains(helper)) continue;
                if (is_provided(helper) && !is_included(helper)) set.offer(helper);
                if (helper >= own_files_) continue;
                const bool is_related = needed.is_used_by(helper) ||
                                        overlap(staging_.with_includes(helper), needed_files);
                if (linking == Linking::all_sources ||
                    (linking == Linking::related_sources && is_related))
                    set.offer(helper);
            }
            return set;
        };
        Candidate linked = link(with_uncalled(request_.linking));
        linked.has_uncalled = with_uncalled(Linking::all_sources).units() != needed.units();
        return linked;
    }

    bool is_included(std::size_t source) const {
        return std::ranges::any_of(sources_, [&](std::size_t other) {
            return other != source && staging_.with_includes(other).contains(source);
        });
    }

    FileSet files_of(const LinkSet& set) const {
        FileSet files;
        for (const std::size_t unit : set.units()) files.merge(staging_.with_includes(unit));
        return files;
    }

    Candidate link(const LinkSet& set) {
        const std::size_t entry = set.units()[0];
        Candidate candidate{{}, entry, files_of(set)};
        std::vector<LinkInput> inputs;
        Symbols symbols;
        for (const std::size_t unit : set.units()) {
            const CompiledSource& object = unit == entry ? compiled_as_entry(unit) : compiled(unit);
            inputs.push_back({object_name(unit), *object.product});
            symbols.add(object.symbols);
            candidate.log += object.log;
        }
        StepSettings settings = settings_;
        add_runtime_objects(steps_, request_, symbols, inputs, settings);
        const StepResult linked = steps_.link(inputs, settings);
        candidate.product = linked.product;
        candidate.has_unset_locals = has_unset_locals(symbols.needed);
        candidate.passed_limit = linked.passed_limit;
        candidate.failed_to_link = !linked.product;
        if (!linked.product) blame_broken_helpers(candidate, linked.log);
        candidate.log += linked.log;
        return candidate;
    }

    // What the linker misses is probably in a source that did not compile.
    void blame_broken_helpers(Candidate& candidate, std::string_view link_log) {
        const std::vector<std::string> missing = undefined_names_in(link_log);
        for (const std::size_t helper : helpers_for(candidate.entry)) {
            const auto has = [&](const auto& name) { return mentions(files_[helper].text, name); };
            const CompiledSource& object = compiled(helper);
            if (object.product || std::ranges::none_of(missing, has)) continue;
            candidate.log += object.log;
            candidate.passed_limit |= object.passed_limit;
            candidate.files.merge(staging_.with_includes(helper));
        }
    }

    // A program that holds all of another's texts is a copy of it, or a test around it.
    void drop_copies_and_wrappers(std::vector<Candidate>& list) const {
        const auto texts_of = [&](const Candidate& candidate) {
            std::set<std::string_view> texts;
            for (const std::size_t file : candidate.files) texts.insert(files_[file].text);
            return texts;
        };
        std::ranges::stable_sort(list, {}, [](const Candidate& one) { return one.files.size(); });
        std::vector<Candidate> kept;
        for (Candidate& candidate : list) {
            const auto is_inside = [&](const Candidate& other) {
                return std::ranges::includes(texts_of(candidate), texts_of(other));
            };
            if (std::ranges::none_of(kept, is_inside)) kept.push_back(std::move(candidate));
        }
        list = std::move(kept);
    }

    std::vector<std::string> doubts_about(const Candidate& chosen,
                                          const std::vector<Candidate>& all) {
        std::vector<std::string> doubts;
        const std::string graded = names_of({chosen.entry});
        FileSet named = sources_;
        std::erase_if(named, [&](std::size_t source) { return !is_named(source); });
        if (!named.empty() && !has_named_file(chosen)) {
            doubts.push_back(fmt::format(
                "{}() is not in {}, so {} was graded. If that is wrong, remove it and grade again.",
                entry_name_, names_of(named), graded));
        }
        FileSet broken;
        for (const Candidate& other : all) {
            // One that is tucked away in a deeper folder, such as test/, is no rival.
            if (!other.product && definers_.contains(other.entry) &&
                depth_of(other.entry) <= depth_of(chosen.entry))
                broken.insert(other.entry);
        }
        for (const std::size_t helper : helpers_for(chosen.entry)) {
            // It may be the newer version of a helper that was used.
            const auto is_akin = [&](std::size_t file) {
                return is_source_name(files_[file].name)
                           ? stem_key(file) == stem_key(helper)
                           : chosen.files.size() > 2 &&
                                 staging_.with_includes(helper).contains(file);
            };
            if (helper < own_files_ && !compiled(helper).product &&
                std::ranges::any_of(chosen.files, is_akin))
                broken.insert(helper);
        }
        std::erase_if(broken, [&](std::size_t file) { return chosen.files.contains(file); });
        if (!broken.empty()) {
            doubts.push_back(
                fmt::format("{} did not build, so {} was graded without that. Remove the files "
                            "that should not count, and grade again.",
                            names_of(broken), graded));
        }
        return doubts;
    }

    void log_choices(const Candidate& chosen) const {
        const FileSet included = staging_.with_includes(chosen.entry);
        for (std::size_t file = 0; file < files_.size(); ++file) {
            if (is_provided(file)) continue;
            const auto object = compiled_.find({file, false});
            const bool is_broken = object != compiled_.end() && !object->second.product;
            const std::string why =
                file == chosen.entry
                    ? fmt::format("starts the program, because it has {}(){}", entry_name_,
                                  is_named(file) ? " and the name that was asked for" : "")
                : chosen.files.contains(file) ? (included.contains(file) || !sources_.contains(file)
                                                     ? "is used, because it is #included"
                                                     : "is linked, because the program needs it")
                : !sources_.contains(file)
                    ? "is left out, because no source of the program includes it"
                : definers_.contains(file)
                    ? fmt::format("is left out, because it has a {}() of its own", entry_name_)
                : is_broken ? "is left out, because it does not compile"
                            : "is left out at first, because the program calls nothing in it";
            log_choice(files_[file].name + " " + why + ".");
        }
    }

    // The compiler or the linker puts the lack into words.
    Build without_entry() {
        FileSet own = sources_;
        std::erase_if(own, [&](std::size_t source) { return source >= own_files_; });
        if (own.empty()) return {.has_entry = false};
        prefer(own, [&](std::size_t source) { return is_named(source); });
        prefer(own, [&](std::size_t source) { return !compiled(source).product; });
        Build build = build_of(candidate_from(*own.begin()));
        build.has_entry = build.program.has_value();  // A library or a macro may supply it.
        return build;
    }

    Build build_of(const Candidate& candidate) const {
        Build build{.program = steps_.toolchain().runnable(candidate.product),
                    .log = shown_log(staging_.with_real_names(candidate.log)),
                    .has_uncalled = candidate.has_uncalled,
                    .has_unset_locals = candidate.has_unset_locals,
                    .failed_to_link = candidate.failed_to_link,
                    .passed_limit = candidate.passed_limit};
        for (const std::size_t file : candidate.files) {
            if (is_provided(file)) continue;
            build.sources.push_back(files_[file]);
            // So that these alone make the same choice again.
            build.sources.back().is_named = file == candidate.entry;
        }
        std::ranges::sort(build.sources, {}, &SourceFile::name);
        return build;
    }

    BuildSteps& steps_;
    const BuildRequest& request_;
    const std::vector<SourceFile>& files_;
    std::size_t own_files_;
    std::string entry_name_;
    Staging staging_;
    StepSettings settings_;
    FileSet sources_;
    FileSet definers_;  // The files whose text plainly defines the entry.
    std::map<std::pair<std::size_t, bool>, CompiledSource> compiled_;
};

}  // namespace

Build build_program(BuildSteps& steps, const BuildRequest& request) {
    const std::size_t own_files = request.sources.size();
    std::vector<SourceFile> files = request.all_files();
    Build build = ProgramBuilder(steps, request, files, own_files).run();
    if (!build.failed_to_link || request.spare_sources.empty()) return build;
    files.insert(files.end(), request.spare_sources.begin(), request.spare_sources.end());
    return ProgramBuilder(steps, request, files, own_files).run();
}

}  // namespace grader::cpp
