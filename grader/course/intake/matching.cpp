#include "course/intake/matching.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "course/intake/asked_files.hpp"
#include "engine/language/language.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::intake {
namespace {

using FileSet = std::set<std::size_t>;  // Indexes into StudentFiles::files.

std::vector<std::string> folders_of(std::string_view name) {
    std::vector<std::string> parts = split(name, '/');
    if (!parts.empty()) parts.pop_back();
    return parts;
}

bool same_stem(std::string_view a, std::string_view b) {
    return to_lower(stem_of(a)) == to_lower(stem_of(b));
}

std::string asked_name(const AssignedExercise& exercise) {
    return printable_line(exercise.file.empty()
                              ? exercise.id + languages_taken({&exercise, 1})[0]->sources[0]
                              : exercise.file);
}

FileSet those(FileSet files, const std::function<bool(std::size_t)>& wanted) {
    std::erase_if(files, std::not_fn(wanted));
    return files;
}

class Matcher {
public:
    Matcher(const StudentFiles& handed_in, const std::vector<AssignedExercise>& exercises)
        : handed_in_(handed_in), exercises_(exercises) {
        for (std::size_t file = 0; file < handed_in.files.size(); ++file) {
            const auto provides_it = [&](const AssignedExercise& some) {
                return is_provided_by(some, name(file));
            };
            const bool is_replaced = std::ranges::all_of(exercises, provides_it);
            if (is_source_name(name(file)) && !is_replaced) sources_.insert(file);
        }
        for (std::size_t exercise = 0; exercise < exercises.size(); ++exercise)
            by_exercise_.push_back({named_for(exercise)});
        for (const std::size_t file : sources_) {
            const std::optional<std::size_t> by_folder = exercise_by_folder(file);
            if (is_named(file)) continue;
            (by_folder ? by_exercise_[*by_folder].in_named_folder : unclaimed_).insert(file);
        }
    }

    MatchedFiles run() {
        GRADER_ASSERT(by_exercise_.size() == exercises_.size());
        for (std::size_t exercise = 0; exercise < exercises_.size(); ++exercise)
            matched_.submissions.push_back(in_its_languages(exercise));
        if (handed_in_.problem) return std::move(matched_);
        const bool needs_sources = std::ranges::all_of(
            exercises_, [](const AssignedExercise& some) { return some.submit.empty(); });
        if (needs_sources && sources_.empty() &&
            !(handed_in_.files.empty() && handed_in_.others.empty()))
            matched_.attention.push_back(english(no_source_message(handed_in_)));
        if (!handed_in_.links.empty() && !sources_.empty())
            matched_.attention.push_back("Links are never followed: " + listed(handed_in_.links) +
                                         ". If one stands for code, put the code there.");
        return std::move(matched_);
    }

private:
    // The sources that belong to one exercise, by their own name or their folder's.
    struct ExerciseSources {
        FileSet named;
        FileSet in_named_folder;

        const FileSet& best() const { return named.empty() ? in_named_folder : named; }
    };

    const std::string& name(std::size_t file) const { return handed_in_.files[file].name; }

    bool is_named(std::size_t file) const {
        return std::ranges::any_of(by_exercise_, [&](const ExerciseSources& sources) {
            return sources.named.contains(file);
        });
    }

    // The exercise that the file's innermost telling folder is named after.
    std::optional<std::size_t> exercise_by_folder(std::size_t file) const {
        std::optional<std::size_t> by_folder;
        for (const std::string& folder : folders_of(name(file))) {
            std::vector<std::size_t> fitting;
            for (std::size_t exercise = 0; exercise < exercises_.size(); ++exercise) {
                const std::vector<std::string> asked =
                    folders_of(to_lower(exercises_[exercise].file));
                if (is_named_after(folder, exercises_[exercise]) ||
                    (!asked.empty() && asked.back() == to_lower(folder)))
                    fitting.push_back(exercise);
            }
            if (fitting.size() == 1) by_folder = fitting[0];
        }
        return by_folder;
    }

    // By the asked-for name if possible, else by a name like it or the id.
    FileSet named_for(std::size_t exercise) const {
        const AssignedExercise& wanted = exercises_[exercise];
        if (!wanted.submit.empty())
            return those(sources_,
                         [&](std::size_t file) { return is_asked_by(wanted, name(file)); });
        const auto find = [&](const auto& fits) {
            return those(sources_, [&](std::size_t file) {
                const auto fits_file = [&](const AssignedExercise& some) {
                    return fits(file, some);
                };
                if (!fits_file(wanted)) return false;
                // Only its folder can say whose a name as common as main.cpp is.
                const bool is_shared = std::ranges::count_if(exercises_, fits_file) > 1;
                if (!is_shared && !same_stem(name(file), "main")) return true;
                return exercise_by_folder(file) ? exercise_by_folder(file) == exercise : !is_shared;
            });
        };
        FileSet by_path = those(sources_, [&](std::size_t file) {
            return contains(wanted.file, "/") && ("/" + name(file)).ends_with("/" + wanted.file);
        });
        if (!by_path.empty()) return by_path;
        FileSet by_stem = find([&](std::size_t file, const AssignedExercise& some) {
            return same_stem(name(file), some.file);
        });
        if (!by_stem.empty()) return by_stem;
        return find([&](std::size_t file, const AssignedExercise& some) {
            return is_named_after(stem_of(name(file)), some);
        });
    }

    // A copy of another exercise's file is no answer to this one.
    FileSet left_over() const {
        std::set<std::string_view> taken;
        for (const ExerciseSources& sources : by_exercise_) {
            for (const std::size_t file : sources.best()) taken.insert(handed_in_.files[file].text);
        }
        return those(unclaimed_, [&](std::size_t file) {
            return !taken.contains(handed_in_.files[file].text);
        });
    }

    // Code in a language that only other exercises take is, to this one, just some other file.
    Submission in_its_languages(std::size_t exercise) {
        const Languages languages = languages_taken({&exercises_[exercise], 1});
        if (languages.size() == handed_in_.languages.size()) return submission_for(exercise);
        StudentFiles own = handed_in_;
        own.languages = languages;
        std::erase_if(own.files, [&](const SourceFile& file) {
            if (!is_code_name(file.name) || language_of(file.name, languages) != nullptr)
                return false;
            own.others.push_back(file.name);
            return true;
        });
        Matcher narrower(own, exercises_);
        Submission submission = narrower.submission_for(exercise);
        std::ranges::copy(narrower.matched_.attention, std::back_inserter(matched_.attention));
        std::ranges::copy(narrower.matched_.notes, std::back_inserter(matched_.notes));
        return submission;
    }

    bool lacks_its_file(std::size_t exercise) const {
        return by_exercise_[exercise].best().empty() && exercises_[exercise].submit.empty() &&
               std::ranges::count(handed_in_.languages,
                                  languages_taken({&exercises_[exercise], 1})[0]) > 0;
    }

    Submission submission_of_asked(const AssignedExercise& exercise) {
        Submission submission = submission_of_asked_files(handed_in_, exercise, exercises_);
        if (submission.problem && submission.problem->reason == Reason::not_submitted &&
            !(handed_in_.files.empty() && handed_in_.others.empty()))
            matched_.attention.push_back(exercise.id + ": " + english(submission.problem->message));
        return submission;
    }

    Submission submission_for(std::size_t exercise) {
        if (!exercises_[exercise].submit.empty()) return submission_of_asked(exercises_[exercise]);
        const ExerciseSources& sources = by_exercise_[exercise];
        const bool is_open = sources.best().empty() && exercises_.size() > 1;
        FileSet own = is_open ? left_over() : unclaimed_;
        own.insert(sources.named.begin(), sources.named.end());
        own.insert(sources.in_named_folder.begin(), sources.in_named_folder.end());

        Submission submission = submission_of(handed_in_, own, sources.best());
        submission.asked_name = asked_name(exercises_[exercise]);
        if (handed_in_.problem || sources_.empty()) return submission;
        if (is_verbose()) log_matches(exercise, own, is_open, submission);
        if (is_open) {
            std::size_t open_exercises = 0;
            for (std::size_t other = 0; other < exercises_.size(); ++other)
                open_exercises += lacks_its_file(other) ? 1U : 0U;
            submission.match = open_exercises == 1 ? Match::by_elimination : Match::contested;
            if (own.empty() && handed_in_.links.empty()) report_missing(exercise, submission);
        } else {
            note_c_files(submission);
            note_other_name(exercise, sources.best().empty() ? own : sources.best());
        }
        return submission;
    }

    std::string reason_for_match(std::size_t exercise, std::size_t file, bool is_open) const {
        const ExerciseSources& sources = by_exercise_[exercise];
        if (sources.named.contains(file))
            return fmt::format("its name fits {} or the exercise's id",
                               asked_name(exercises_[exercise]));
        if (sources.in_named_folder.contains(file)) return "its folder is named after the exercise";
        if (exercises_.size() == 1) return "there is no other exercise";
        return is_open
                   ? "no file has this exercise's name, and no other exercise has claimed this file"
                   : "it is named after no exercise, so any program may need it";
    }

    void log_matches(std::size_t exercise, const FileSet& own, bool is_open,
                     const Submission& submission) const {
        const LogSubject subject(exercises_[exercise].id);
        if (own.empty())
            log_choice(
                "no file is matched, because no source is left that could be this exercise's.");
        for (std::size_t file = 0; file < handed_in_.files.size(); ++file) {
            if (own.contains(file)) {
                log_choice(fmt::format("{} is matched, because {}.", name(file),
                                       reason_for_match(exercise, file, is_open)));
            } else if (std::ranges::count(submission.files, name(file), &SourceFile::name) > 0) {
                log_choice(name(file) + " is matched, because a matched file may include it.");
            } else if (unclaimed_.contains(file)) {
                log_skipped(name(file), "it is a copy of another exercise's file");
            } else if (!sources_.contains(file) && !handed_in_.flaws.contains(name(file))) {
                log_skipped(name(file), "no matched file names it in an #include");
            }
        }
    }

    void note_c_files(Submission& submission) const {
        for (const std::string& other : handed_in_.others) {
            if (!other.ends_with(".c") || languages_of(submission.files)[0] != &default_language())
                continue;
            submission.unusable_files.push_back(
                {{}, Message("files.c_source", {{"file", printable_line(other)}})});
        }
    }

    void report_missing(std::size_t exercise, Submission& submission) {
        const Message message =
            not_handed_in({submission.asked_name}) + describe_other_files(handed_in_);
        submission.problem = {Reason::not_submitted, message};
        matched_.attention.push_back(exercises_[exercise].id + ": " + english(message));
    }

    void note_other_name(std::size_t exercise, const FileSet& files) {
        const AssignedExercise& wanted = exercises_[exercise];
        std::vector<std::string> names;
        for (const std::size_t file : files) {
            if (wanted.file.empty() || base_of(name(file)) == base_of(wanted.file)) return;
            names.push_back(name(file));
        }
        matched_.notes.push_back(
            fmt::format("{}: took {} for {}.", wanted.id, listed(names), asked_name(wanted)));
    }

    const StudentFiles& handed_in_;
    const std::vector<AssignedExercise>& exercises_;
    FileSet sources_;
    std::vector<ExerciseSources> by_exercise_;  // In the order of `exercises_`.
    FileSet unclaimed_;  // Any exercise's program may need these, or be among them.
    MatchedFiles matched_;
};

}  // namespace

MatchedFiles match_exercises(const StudentFiles& handed_in,
                             const std::vector<AssignedExercise>& exercises) {
    return Matcher(handed_in, exercises).run();
}

}  // namespace grader::intake
