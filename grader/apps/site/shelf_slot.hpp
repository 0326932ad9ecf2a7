// One assignment on the shelf, and following the edits to its files.
#pragma once

#include "apps/site/shelf.hpp"
#include "course/desk/site_class.hpp"

namespace grader::site {

/// In the site's folder. It has a record of each assignment's last good files, and the copies that
/// those name.
constexpr const char* editions_folder = "editions";

bool has_ended(const auto& future) {
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

/// One assignment. Its terms and its exercises are followed apart, so that an extension waits for
/// no suite, and holds even while an exercise is broken.
class Shelf::Slot {
public:
    /// `operand` is an assignment's file, or an exercise's id.
    Slot(Shelf& shelf, const std::string& operand, spec::Course course);

    const std::string& name() const { return name_; }
    std::shared_ptr<const Edition> edition() const;
    std::string problem() const;
    std::vector<std::string> strangers() const;
    /// Whether this entry of editions/ is its record or its copy.
    bool uses(const fs::path& path) const;

    /// Throws if it was never sound, unless one person alone is opening a whole course.
    void start();
    bool follow_edits() { return follow(Pace::settled); }

    std::weak_ptr<const Stock> warmed;

private:
    /// A file that is being saved may be sound so far, and lack `opens` or `hidden_results`.
    enum class Pace { at_once, settled };

    fs::path editions() const { return shelf_.site_.root() / editions_folder; }
    fs::path record_file() const;
    ExerciseFiles files_in(const fs::path& course) const;
    void restore();
    bool follow(Pace pace);
    bool follow_terms(Pace pace);
    bool follow_exercises(Pace pace);
    std::future<std::shared_ptr<const Stock>> start_trial() const;
    void end_trial(const Digest& stamp);
    bool take_in();
    void publish();
    void tell_of_strangers() const;
    void report();

    Shelf& shelf_;
    const fs::path file_;  // Empty for an exercise.
    const std::string name_;
    const spec::Course course_;

    // The latest terms that could be read, and the latest exercises that were sound.
    std::optional<Assignment> terms_;
    std::string text_;
    std::optional<std::string> read_stamp_;
    std::shared_ptr<const Stock> stock_;
    Digest stock_stamp_;

    std::string seen_file_;  // These two are the stamps at the last look.
    Digest seen_files_;
    Digest tried_stamp_;  // Of the trial that is going on, or that failed.
    std::size_t pause_ = 0;
    std::size_t until_retry_ = 0;  // 0 unless that failure was the machine's.
    std::string terms_failure_;
    std::string exercises_failure_;
    std::string keeping_failure_;
    std::string served_text_;

    mutable std::mutex mutex_;  // For the next two, which other threads read.
    std::shared_ptr<const Edition> edition_;
    std::string problem_;

    std::future<std::shared_ptr<const Stock>> trial_;  // Last, since it uses the rest.
};

}  // namespace grader::site
