#include "intake/matching.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "intake/outline.hpp"

namespace grader::intake {
namespace {

using FileSet = std::set<std::size_t>;  // Indexes into Work::files.

std::vector<std::string> folders_of(std::string_view name) {
    std::vector<std::string> parts = split(name, '/');
    if (!parts.empty()) parts.pop_back();
    return parts;
}

bool same_stem(std::string_view a, std::string_view b) {
    return to_lower(stem_of(a)) == to_lower(stem_of(b));
}

std::string asked_name(const AssignedExercise& exercise) {
    return printable_line(exercise.file.empty() ? exercise.id + ".cpp" : exercise.file);
}

class Matcher {
public:
    Matcher(const Work& work, const std::vector<AssignedExercise>& exercises)
        : work_(work), exercises_(exercises) {
        delivery_.submissions.resize(exercises.size());
        for (const SourceFile& file : work.files) {
            all_.insert(outlines_.size());
            outlines_.push_back(outline_of(file.text));
            homes_.push_back(home_of(file.name));
        }
        sources_ = those(all_, [&](std::size_t file) { return is_source_name(name(file)); });
        for (std::size_t exercise = 0; exercise < exercises.size(); ++exercise) {
            named_.push_back(named_for(exercise));
            claimed_.insert(named_.back().begin(), named_.back().end());
        }
    }

    Delivery run() {
        if (work_.obstacle || sources_.empty()) {
            report_no_program();
        } else if (exercises_.size() == 1) {
            match_lone_exercise();
        } else {
            std::vector<std::size_t> open;
            for (std::size_t exercise = 0; exercise < exercises_.size(); ++exercise) {
                if (!match_by_name(exercise)) open.push_back(exercise);
            }
            settle(open);
        }
        if (!work_.links.empty() && !sources_.empty())
            delivery_.attention.push_back("Links are never followed: " + listed(work_.links) +
                                          ". If one stands for code, put the code there.");
        return std::move(delivery_);
    }

private:
    const std::string& name(std::size_t file) const { return work_.files[file].name; }
    const std::string& text(std::size_t file) const { return work_.files[file].text; }

    static FileSet those(FileSet files, const std::function<bool(std::size_t)>& wanted) {
        std::erase_if(files, std::not_fn(wanted));
        return files;
    }

    std::string names(const FileSet& files) const {
        std::vector<std::string> list;
        for (const std::size_t file : files) list.push_back(name(file));
        return listed(list);
    }

    FileSet without_copies(const FileSet& files) const {
        std::set<std::string_view> seen;
        return those(files, [&](std::size_t file) { return seen.insert(text(file)).second; });
    }

    FileSet programs_in(const FileSet& files) const {
        return those(files, [&](std::size_t file) {
            return sources_.contains(file) && outlines_[file].has_main();
        });
    }

    // The exercise that the file's innermost telling folder is named after.
    std::optional<std::size_t> home_of(const std::string& file) const {
        std::optional<std::size_t> home;
        for (const std::string& folder : folders_of(file)) {
            std::vector<std::size_t> fitting;
            for (std::size_t exercise = 0; exercise < exercises_.size(); ++exercise) {
                const std::vector<std::string> asked =
                    folders_of(to_lower(exercises_[exercise].file));
                if (is_named_after(folder, exercises_[exercise]) ||
                    (!asked.empty() && asked.back() == to_lower(folder)))
                    fitting.push_back(exercise);
            }
            if (fitting.size() == 1) home = fitting[0];
        }
        return home;
    }

    // By the asked-for name if possible, else by a name like it or the id.
    FileSet named_for(std::size_t exercise) const {
        const AssignedExercise& wanted = exercises_[exercise];
        const auto find = [&](const auto& fits) {
            return without_copies(those(sources_, [&](std::size_t file) {
                const auto fits_file = [&](const AssignedExercise& some) {
                    return fits(file, some);
                };
                if (!fits_file(wanted)) return false;
                // Only its folder can say whose a name as common as main.cpp is.
                const bool is_shared = std::ranges::count_if(exercises_, fits_file) > 1;
                if (!is_shared && !same_stem(name(file), "main")) return true;
                return homes_[file] ? homes_[file] == exercise : !is_shared;
            }));
        };
        FileSet exact = find([&](std::size_t file, const AssignedExercise& some) {
            return same_stem(name(file), some.file);
        });
        if (!exact.empty()) return exact;
        return find([&](std::size_t file, const AssignedExercise& some) {
            return is_named_after(stem_of(name(file)), some);
        });
    }

    // Those that share the most folders with `from`.
    FileSet closest(const FileSet& files, std::size_t from) const {
        const auto nearness = [&](std::size_t file) {
            const auto ours = folders_of(name(from));
            const auto theirs = folders_of(name(file));
            const auto fork = std::ranges::mismatch(ours, theirs);
            return std::pair(fork.in1 - ours.begin(), fork.in2 - theirs.end());
        };
        if (files.empty()) return {};
        const auto best = nearness(std::ranges::max(files, {}, nearness));
        return those(files, [&](std::size_t file) { return nearness(file) == best; });
    }

    FileSet included_by(std::size_t from) const {
        FileSet found;
        for (const std::string& written : outlines_[from].includes) {
            const std::string base = to_lower(base_of(written));
            const fs::path wanted =
                (fs::path(name(from)).parent_path() / written).lexically_normal();
            const FileSet alike = those(
                all_, [&](std::size_t file) { return to_lower(base_of(name(file))) == base; });
            const FileSet exact =
                those(alike, [&](std::size_t file) { return wanted == name(file); });
            found.merge(closest(exact.empty() ? alike : exact, from));
        }
        return found;
    }

    // With what they include, and the sources that a linker would ask for.
    FileSet completed(FileSet pending) const {
        FileSet group;
        Outline whole;
        const FileSet helpers = those(sources_, [&](std::size_t file) {
            return !outlines_[file].has_main() && !claimed_.contains(file);
        });
        const auto supplies = [&](std::size_t file) {
            return !group.contains(file) &&
                   std::ranges::any_of(outlines_[file].defined, [&](const std::string& word) {
                       return whole.mentioned.contains(word) && !whole.defined.contains(word);
                   });
        };
        const std::size_t first = *pending.begin();
        while (!pending.empty()) {
            const std::size_t file = pending.extract(pending.begin()).value();
            if (group.insert(file).second) {
                whole.defined.insert(outlines_[file].defined.begin(),
                                     outlines_[file].defined.end());
                whole.mentioned.insert(outlines_[file].mentioned.begin(),
                                       outlines_[file].mentioned.end());
                pending.merge(included_by(file));
                const FileSet bodies = those(sources_, [&](std::size_t other) {
                    return same_stem(name(other), name(file));
                });
                for (const std::size_t body : closest(bodies, file)) {
                    if (helpers.contains(body)) pending.insert(body);
                }
            }
            if (pending.empty()) pending = closest(those(helpers, supplies), first);
        }
        return group;
    }

    void give(std::size_t exercise, const FileSet& group) {
        std::vector<SourceFile> files;
        for (const std::size_t file : group) files.push_back(work_.files[file]);
        delivery_.submissions[exercise] = submission_of(work_, std::move(files));
        used_.insert(group.begin(), group.end());
    }

    void withhold(std::size_t exercise, Reason reason, const std::string& message) {
        delivery_.submissions[exercise].obstacle = {reason, message};
    }

    void note_other_name(std::size_t exercise, const FileSet& files) {
        const AssignedExercise& wanted = exercises_[exercise];
        const auto is_as_asked = [&](std::size_t file) {
            return base_of(name(file)) == base_of(wanted.file);
        };
        if (wanted.file.empty() || std::ranges::any_of(files, is_as_asked)) return;
        delivery_.notes.push_back(
            fmt::format("{}: took {} for {}.", wanted.id, names(files), asked_name(wanted)));
    }

    FileSet sources_at_home(std::size_t exercise) const {
        return those(sources_, [&](std::size_t file) {
            return homes_[file] == exercise &&
                   (!claimed_.contains(file) || named_[exercise].contains(file));
        });
    }

    bool are_rivals(std::size_t a, std::size_t b) const {
        return text(a) != text(b) &&
               std::ranges::any_of(outlines_[a].defined, [&](const std::string& word) {
                   return outlines_[b].defined.contains(word);
               });
    }

    bool match_by_name(std::size_t exercise) {
        const FileSet& named = named_[exercise];
        FileSet group = sources_at_home(exercise);
        if (named.size() > 1 && programs_in(named).size() != 1) {
            used_.merge(completed(named));
            withhold(exercise, Reason::ambiguous,
                     fmt::format("The submission is ambiguous: {} could each be {}. Keep one.",
                                 names(named), asked_name(exercises_[exercise])));
            return true;
        }
        if (!named.empty()) {
            const std::size_t chosen = *(named.size() > 1 ? programs_in(named) : named).begin();
            group = those(group, [&](std::size_t file) { return !are_rivals(chosen, file); });
            group.insert(chosen);
        }
        if (group.empty()) return false;
        note_other_name(exercise, group);
        give(exercise, completed(group));
        return true;
    }

    void match_lone_exercise() {
        const FileSet home = sources_at_home(0);
        const FileSet& chosen = named_[0].empty() ? home : named_[0];
        const bool has_rival = std::ranges::any_of(chosen, [&](std::size_t file) {
            return !those(sources_, [&](std::size_t other) {
                        return are_rivals(file, other);
                    }).empty();
        });
        if (has_rival && match_by_name(0)) return settle({});
        note_other_name(0, sources_);
        give(0, all_);
    }

    // The one program that these sources make, if they make just one.
    std::optional<std::size_t> only_program(const FileSet& sources) const {
        FileSet programs = programs_in(sources);
        if (programs.empty()) {
            programs = those(sources, [&](std::size_t file) {
                return std::ranges::includes(completed({file}), sources);
            });
        }
        return programs.size() == 1 ? std::optional(*programs.begin()) : std::nullopt;
    }

    FileSet left_over() const {
        std::set<std::string_view> taken;
        for (const std::size_t file : used_) taken.insert(text(file));
        return without_copies(
            those(sources_, [&](std::size_t file) { return !taken.contains(text(file)); }));
    }

    // The exercises that no name matched, and the sources that no exercise took.
    void settle(std::vector<std::size_t> open) {
        const auto program = open.size() == 1 ? only_program(left_over()) : std::nullopt;
        if (program) {
            const AssignedExercise& wanted = exercises_[open[0]];
            give(open[0], completed({*program}));
            delivery_.attention.push_back(fmt::format(
                "{}: there is no {}, so {} was graded, as the only program left. If that is wrong, "
                "remove it and grade again.",
                wanted.id, asked_name(wanted), names({*program})));
            open.clear();
        }
        const FileSet left = left_over();
        for (const std::size_t exercise : open) {
            const std::string asked = asked_name(exercises_[exercise]);
            if (!left.empty()) {
                withhold(
                    exercise, Reason::ambiguous,
                    fmt::format(
                        "The submission is ambiguous: there is no {0}, and no exercise "
                        "matches {1}. Rename the right file to {0}, or remove what is no answer.",
                        asked, names(left)));
            } else if (!work_.links.empty()) {
                give(exercise, {});
            } else {
                withhold(exercise, Reason::not_submitted, asked + " was not handed in.");
                delivery_.attention.push_back(fmt::format(
                    "{}: {} was not handed in.{}", exercises_[exercise].id, asked, other_files()));
            }
        }
        if (open.empty() && !left.empty()) {
            delivery_.attention.push_back(fmt::format(
                "No exercise took {}. To have a file graded, give it the name that was asked for.",
                names(left)));
        }
    }

    std::string other_files() const {
        if (work_.others.empty()) return {};
        return fmt::format(
            " Not C++: {}. If the code is there, save it as a .cpp file and grade again.",
            listed(work_.others));
    }

    void report_no_program() {
        for (std::size_t exercise = 0; exercise < exercises_.size(); ++exercise)
            give(exercise, all_);
        if (work_.obstacle || (all_.empty() && work_.others.empty())) return;
        const std::string headers =
            all_.empty() ? "" : " Headers alone make no program: " + names(all_) + ".";
        delivery_.attention.push_back("No C++ source file was handed in." + headers +
                                      other_files());
    }

    const Work& work_;
    const std::vector<AssignedExercise>& exercises_;
    std::vector<Outline> outlines_;                  // By file.
    std::vector<std::optional<std::size_t>> homes_;  // By file.
    std::vector<FileSet> named_;                     // By exercise.
    FileSet all_;
    FileSet sources_;
    FileSet claimed_;  // Named after some exercise.
    FileSet used_;
    Delivery delivery_;
};

}  // namespace

Delivery match_exercises(const Work& work, const std::vector<AssignedExercise>& exercises) {
    return Matcher(work, exercises).run();
}

}  // namespace grader::intake
