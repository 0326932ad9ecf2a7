// Choosing which of a submission's files make its program, and building it.
//
// This is the one place where that is decided. Each source is compiled on its own, and the object
// files say which has main() and which others it needs. The text is read only to rank sources, and
// to tell what a source that does not compile was meant to be.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/verbose.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/build/driver.hpp"
#include "languages/cpp/build/link_set.hpp"
#include "languages/cpp/build/runtime_objects.hpp"
#include "languages/cpp/build/solution_step.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

// The program that starts from one source.
struct Candidate {
    std::size_t entry = 0;
    FileSet files;   // Its units, and what they include.
    FileSet rivals;  // Helpers between which nothing decides.
    Build build;     // Without its sources, and with the staged names in its log.

    bool is_sound() const { return build.program || !rivals.empty(); }
};

// What a linker misses, without its scope and parameters.
std::string bare_name(const std::string& symbol) {
    std::string name = symbol.substr(0, symbol.find_first_of("(<["));
    name.erase(0, name.find_last_of(" :~") + 1);
    return name.starts_with("operator") ? "operator" : name;
}

bool overlap(const FileSet& a, const FileSet& b) {
    return std::ranges::any_of(a, [&](std::size_t file) { return b.contains(file); });
}

class ProgramBuilder {
public:
    /// Only the request's own `sources`, with which `files` start, can be the entry.
    ProgramBuilder(Toolchain& toolchain, const BuildRequest& request, std::vector<SourceFile> files)
        : toolchain_(toolchain),
          request_(request),
          files_(std::move(files), request.prelude),
          entry_name_(request.function ? request.function->name : "main"),
          settings_(settings_for(toolchain, request)),
          sources_(
              filtered(files_.all(), [&](auto one) { return is_source_name(files_[one].name); })),
          own_sources_(filtered(sources_, [&](auto one) { return one < request.sources.size(); })),
          named_sources_(filtered(sources_, [&](auto one) { return is_named(one); })),
          definers_(
              filtered(files_.all(), [&](auto one) { return defines_entry(files_[one].text); })) {}

    Build run() {
        std::vector<Candidate> all = candidates();
        if (all.empty()) return without_entry();
        std::vector<Candidate> best = all;
        prefer(best, [](const Candidate& one) { return one.is_sound(); });
        prefer(best, [&](const Candidate& one) { return is_named(one.entry); });
        prefer(best, [&](const Candidate& one) { return has_named_file(one); });
        prefer(best, [&](const Candidate& one) { return definers_.contains(one.entry); });
        drop_copies_and_wrappers(best);

        const Candidate& chosen = best[0];
        Build build = build_of(chosen);
        if (best.size() > 1 && chosen.is_sound()) {
            FileSet entries;
            for (const Candidate& one : best) entries.insert(one.entry);
            build.ambiguity = Message("ambiguous.entries",
                                      {{"files", names_of(entries)}, {"function", entry_name_}});
        } else if (!chosen.rivals.empty()) {
            build.ambiguity =
                Message("ambiguous.definitions",
                        {{"files", names_of(chosen.rivals)}, {"entry", names_of({chosen.entry})}});
        } else if (build.program) {
            build.doubts = doubts_about(chosen, all);
        }
        if (!build.ambiguity.empty()) build.program.reset();
        // A checked build that fails is made again, plainly.
        if (!is_verbose() || request_.graded_for == nullptr ||
            (request_.is_checked && !build.program))
            return build;
        for (const std::size_t file : files_.all()) {
            if (!is_provided(file))
                log_choice(files_[file].name + " " + fate_of(file, chosen) + ".");
        }
        return build;
    }

private:
    bool defines_entry(std::string_view text) const {
        const bool is_method = request_.function && !request_.function->class_name.empty();
        return is_method ? defines_class(text, request_.function->class_name)
                         : defines_function(text, entry_name_);
    }

    bool is_provided(std::size_t file) const { return files_.origin(file) == Origin::provided; }

    bool is_named(std::size_t file) const {
        return file < request_.sources.size() && files_[file].is_named;
    }

    bool has_named_file(const Candidate& candidate) const {
        return std::ranges::any_of(candidate.files, [&](auto file) { return is_named(file); });
    }

    std::string names_of(const FileSet& files) const { return listed(files_.names_of(files)); }

    const Object& compiled(std::size_t source, bool with_call = false) {
        const auto [known, is_new] = compiled_.try_emplace({source, with_call});
        if (!is_new) return known->second;
        const Unit unit = files_.unit(source, with_call ? call_source(*request_.function) : "");
        return known->second = Object(compile_solution(toolchain_, unit, settings_, request_));
    }

    const Object& compiled_as_entry(std::size_t source) {
        const Object& entry = compiled(source, request_.function.has_value());
        // An unclosed brace would be blamed on our call, so the file's own errors come first.
        const bool is_broken =
            !entry.product && blames_call(entry.log) && !compiled(source).product;
        return is_broken ? compiled(source) : entry;
    }

    bool sees_word(std::size_t source, std::string_view word) const {
        return std::ranges::any_of(files_.with_includes(source), [&](std::size_t file) {
            return mentions(files_[file].text, word);
        });
    }

    bool is_entry(std::size_t source) {
        if (request_.function) return sees_word(source, entry_name_);
        const Object& object = compiled(source);
        return object.product ? object.symbols.defines("main") : sees_word(source, "main");
    }

    // A named source with the entry stands against all but those that only wrap it, in case it
    // needs that to compile.
    std::vector<Candidate> candidates() {
        std::vector<Candidate> found;
        const FileSet named = filtered(named_sources_, [&](auto one) { return is_entry(one); });
        for (const std::size_t source : named) found.push_back(candidate_from(source));
        if (std::ranges::any_of(found,
                                [](const auto& one) { return one.build.program.has_value(); }))
            return found;
        for (const std::size_t source : own_sources_) {
            if (is_named(source)) continue;
            const bool wraps_named =
                !definers_.contains(source) && overlap(files_.with_includes(source), named);
            if ((named.empty() || wraps_named) && is_entry(source))
                found.push_back(candidate_from(source));
        }
        return found;
    }

    // Another whole program can lend nothing, so it is not even compiled.
    FileSet helpers_for(std::size_t entry) const {
        return filtered(sources_, [&](std::size_t source) {
            return source != entry && (request_.function || !definers_.contains(source));
        });
    }

    FileSet likeliest(FileSet helpers, std::size_t entry) const {
        helpers = files_.closest(helpers, entry);
        prefer(helpers, [&](std::size_t helper) { return is_named(helper); });
        prefer(helpers, [&](std::size_t helper) {
            return std::ranges::any_of(files_.included_by({entry}), [&](std::size_t file) {
                return files_.stem_of(file) == files_.stem_of(helper);
            });
        });
        prefer(helpers, [&](auto helper) {
            return contains(files_.stem_of(helper), files_.stem_of(entry));
        });
        return files_.without_copies(helpers);
    }

    std::ptrdiff_t depth_of(std::size_t file) const {
        return std::ranges::count(files_[file].name, '/');
    }

    Candidate candidate_from(std::size_t entry) {
        const Object& first = compiled_as_entry(entry);
        if (!first.product)
            return {entry,
                    files_.with_includes(entry),
                    {},
                    {.log = first.log, .passed_limit = first.passed_limit}};
        std::map<std::size_t, const Symbols*> helpers;
        for (const std::size_t helper : helpers_for(entry)) {
            if (compiled(helper).product) helpers[helper] = &compiled(helper).symbols;
        }
        const LinkSet needed(entry, first.symbols, helpers,
                             [&](const FileSet& tied) { return likeliest(tied, entry); });
        if (!needed.rivals().empty()) return {entry, files_of(needed), needed.rivals()};

        const FileSet needed_files = files_of(needed);
        const FileSet included = files_.included_by(sources_);
        const auto with_uncalled = [&](Linking linking) {
            LinkSet set = needed;
            for (const auto& [helper, symbols] : helpers) {
                if (needed_files.contains(helper)) continue;
                if (is_provided(helper) && !included.contains(helper)) set.offer(helper);
                if (!own_sources_.contains(helper)) continue;
                const bool is_related = needed.is_used_by(helper) ||
                                        overlap(files_.with_includes(helper), needed_files);
                if (linking == Linking::all_sources ||
                    (linking == Linking::related_sources && is_related))
                    set.offer(helper);
            }
            return set;
        };
        LinkSet chosen = with_uncalled(request_.linking);
        Candidate linked = link(chosen);
        // The linker then names the true fault, such as a variable that a header defines.
        const bool blames_a_helper = linked.files != files_of(chosen);
        if (!linked.build.program && !blames_a_helper && chosen.add_clashing()) {
            while (chosen.add_clashing()) continue;
            linked = link(chosen);
        }
        linked.build.has_uncalled = with_uncalled(Linking::all_sources).units() != needed.units();
        return linked;
    }

    FileSet files_of(const LinkSet& set) const {
        return files_.with_includes(FileSet(set.units().begin(), set.units().end()));
    }

    Candidate link(const LinkSet& set) {
        const std::size_t entry = set.units()[0];
        std::vector<LinkInput> inputs;
        Symbols symbols;
        std::string log;
        for (const std::size_t unit : set.units()) {
            const Object& object = unit == entry ? compiled_as_entry(unit) : compiled(unit);
            inputs.push_back({object_name(unit), *object.product});
            symbols.add(object.symbols);
            log += object.log;
        }
        StepSettings settings = settings_;
        std::ranges::copy(runtime_objects(toolchain_, request_, symbols, settings),
                          std::back_inserter(inputs));
        StepResult linked = toolchain_.link(inputs, settings);
        // What the linker misses is probably in a source that did not compile.
        const std::set<std::string> missing = undefined_symbols_in(linked.log);
        FileSet files = files_of(set);
        for (const std::size_t helper : linked.product ? FileSet() : helpers_for(entry)) {
            const auto has = [&](auto& name) {
                return mentions(files_[helper].text, bare_name(name));
            };
            if (compiled(helper).product || std::ranges::none_of(missing, has)) continue;
            log += compiled(helper).log;
            linked.passed_limit |= compiled(helper).passed_limit;
            files.merge(files_.with_includes(helper));
        }
        const Build build{.program = toolchain_.runnable(linked.product),
                          .log = log + linked.log,
                          .has_unset_locals = has_unset_locals(symbols),
                          .is_checked = request_.is_checked && linked.product,
                          .failed_to_link = !linked.product,
                          .borrows_inline_code = borrows_inline_code(symbols),
                          .passed_limit = linked.passed_limit};
        return {entry, files, {}, build};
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

    std::vector<Message> doubts_about(const Candidate& chosen, const std::vector<Candidate>& all) {
        std::vector<Message> doubts;
        const std::string graded = names_of({chosen.entry});
        if (!named_sources_.empty() && !has_named_file(chosen)) {
            doubts.push_back(
                Message("attention.entry_elsewhere", {{"function", entry_name_},
                                                      {"files", files_.names_of(named_sources_)},
                                                      {"file", graded}}));
        }
        FileSet broken;
        for (const Candidate& other : all) {
            // One that is tucked away in a deeper folder, such as test/, is no rival.
            if (!other.build.program && definers_.contains(other.entry) &&
                depth_of(other.entry) <= depth_of(chosen.entry))
                broken.insert(other.entry);
        }
        for (const std::size_t helper : helpers_for(chosen.entry)) {
            // It may be the newer version of a helper that was used.
            const auto is_akin = [&](std::size_t file) {
                return is_source_name(files_[file].name)
                           ? files_.stem_of(file) == files_.stem_of(helper)
                           : chosen.files.size() > 2 && files_.with_includes(helper).contains(file);
            };
            if (own_sources_.contains(helper) && !compiled(helper).product &&
                std::ranges::any_of(chosen.files, is_akin))
                broken.insert(helper);
        }
        std::erase_if(broken, [&](std::size_t file) { return chosen.files.contains(file); });
        if (!broken.empty()) {
            doubts.push_back(Message("attention.left_out",
                                     {{"files", files_.names_of(broken)}, {"file", graded}}));
        }
        return doubts;
    }

    std::string fate_of(std::size_t file, const Candidate& chosen) const {
        if (file == chosen.entry)
            return fmt::format("starts the program, because it has {}(){}", entry_name_,
                               is_named(file) ? " and the name that was asked for" : "");
        const bool is_used = chosen.files.contains(file);
        if (files_.with_includes(chosen.entry).contains(file) ||
            (is_used && !sources_.contains(file)))
            return "is used, because it is #included";
        if (is_used) return "is linked, because the program needs it";
        if (!sources_.contains(file))
            return "is left out, because no source of the program includes it";
        if (definers_.contains(file))
            return fmt::format("is left out, because it has a {}() of its own", entry_name_);
        const auto object = compiled_.find({file, false});
        return object != compiled_.end() && !object->second.product
                   ? "is left out, because it does not compile"
                   : "is left out at first, because the program calls nothing in it";
    }

    // The compiler or the linker puts the lack into words.
    Build without_entry() {
        FileSet own = named_sources_.empty() ? own_sources_ : named_sources_;
        if (own.empty()) return {.has_entry = false};
        prefer(own, [&](std::size_t source) { return !compiled(source).product; });
        Build build = build_of(candidate_from(*own.begin()));
        build.has_entry = build.program.has_value();  // A library or a macro may supply it.
        return build;
    }

    Build build_of(const Candidate& candidate) const {
        Build build = candidate.build;
        build.log = shown_log(files_.with_real_names(build.log));
        for (const std::size_t file : candidate.files) {
            if (is_provided(file)) continue;
            build.sources.push_back(files_[file]);
            // So that these alone make the same choice again.
            build.sources.back().is_named = file == candidate.entry;
        }
        std::ranges::sort(build.sources, {}, &SourceFile::name);
        return build;
    }

    Toolchain& toolchain_;
    const BuildRequest& request_;
    const Staging files_;
    const std::string entry_name_;
    const StepSettings settings_;
    const FileSet sources_;
    const FileSet own_sources_;
    const FileSet named_sources_;
    const FileSet definers_;  // The files whose text plainly defines the entry.
    std::map<std::pair<std::size_t, bool>, Object> compiled_;
};

}  // namespace

Build Toolchain::build(const BuildRequest& request) {
    std::vector<SourceFile> files = request.all_files();
    Build build = ProgramBuilder(*this, request, files).run();
    if (!build.failed_to_link ||
        std::ranges::none_of(request.spare_sources, is_source_name, &SourceFile::name))
        return build;
    files.insert(files.end(), request.spare_sources.begin(), request.spare_sources.end());
    return ProgramBuilder(*this, request, files).run();
}

}  // namespace grader::cpp
