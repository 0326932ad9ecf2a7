#include "apps/site/shelf_slot.hpp"

#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "course/classroom/enrolment.hpp"
#include "spec/assignment.hpp"

namespace grader::site {

struct LastGood {
    std::string text;    // Of the assignment's file, if it has one.
    std::string course;  // The real one.
    std::string copy;    // The name of its folder.
    std::string stamp;   // Of the files that were copied.
    Digest digest;       // Of the copy, which a crash of the machine may have left incomplete.
};

void fields(auto& io, store::Same<LastGood> auto& record) {
    store::format_field(io);
    io("text", record.text);
    io("course", record.course);
    io("copy", record.copy);
    io("stamp", record.stamp);
    io("digest", record.digest);
}

namespace {

constexpr std::size_t most_trials = 2;
constexpr std::size_t longest_pause = 60;  // After a fault, in calls of follow_edits.

}  // namespace

Shelf::Slot::Slot(Shelf& shelf, const std::string& operand, spec::Course course)
    : shelf_(shelf),
      file_(desk::names_assignment(operand) ? operand : ""),
      name_(desk::name_served_as(operand)),
      course_(std::move(course)) {
    if (!file_.empty()) return;
    terms_ = Assignment{.exercises = {{name_}}};
    if (shelf.is_for_class_) return;
    terms_->languages = all_languages();
    terms_->per_day.reset();
}

std::shared_ptr<const Edition> Shelf::Slot::edition() const {
    const std::scoped_lock lock(mutex_);
    return edition_;
}

std::string Shelf::Slot::problem() const {
    const std::scoped_lock lock(mutex_);
    return problem_;
}

std::vector<std::string> Shelf::Slot::strangers() const {
    if (!shelf_.is_for_class_) return {};
    std::vector<std::string> warnings;
    for (const Diagnostic& stranger : desk::strangers_in(edition()->terms(), shelf_.site_))
        warnings.push_back(to_string(stranger, "warning"));
    return warnings;
}

bool Shelf::Slot::uses(const fs::path& path) const {
    return path == record_file() || (edition() && path == edition()->stock->copy->folder());
}

void Shelf::Slot::start() {
    restore();
    do {  // Files that changed meanwhile are read again.
        follow(Pace::at_once);
    } while (!edition() && problem().empty());
    tell_of_strangers();
}

fs::path Shelf::Slot::record_file() const {
    return editions() / (hash_of_parts({name_, file_.empty() ? "id" : "file"}) + ".json");
}

ExerciseFiles Shelf::Slot::files_in(const fs::path& course) const {
    return {course, exercise_ids(*terms_), shelf_.site_.root()};
}

void Shelf::Slot::restore() {
    try {
        LastGood record;
        store::JsonReader::read(store::ParsedJson::parse(read_file(record_file())), record);
        if (!file_.empty())
            terms_ = spec::read_assignment(spec::yaml::parse(record.text, file_), name_);
        const auto copy = std::make_shared<ExerciseCopy>(
            editions() / fs::path(record.copy).filename(), files_in(record.course));
        copy->set_kept(true);
        auto stock = std::make_shared<const Stock>(copy, *terms_, spec::Course{record.course},
                                                   shelf_.workshop_, shelf_.options_);
        if (stock->digests.whole != record.digest) throw std::runtime_error("it is damaged");
        text_ = record.text;
        stock_ = std::move(stock);
        stock_stamp_ = record.stamp;
        publish();
    } catch (const std::exception&) {  // Then there is no last good one.
        if (!file_.empty()) terms_.reset();
    }
}

bool Shelf::Slot::follow(Pace pace) {
    std::shared_ptr<const Edition> before = edition();
    const bool must_succeed =
        pace == Pace::at_once && !before && (shelf_.is_for_class_ || shelf_.has_operands_);
    // Runs a step, whose last failure stands until it next returns true.
    const auto attempt = [&](std::string& failure, auto step) {
        try {
            if (step()) failure.clear();
        } catch (const InputError& error) {
            if (must_succeed) throw;
            failure = error.what();
        } catch (const std::exception& error) {
            if (must_succeed) throw;
            failure = to_string({{}, error.what(), "It will be tried again."});
        }
    };
    attempt(terms_failure_, [&] { return follow_terms(pace); });
    attempt(exercises_failure_, [&] { return terms_ && follow_exercises(pace); });
    attempt(keeping_failure_, [&] {
        if (!take_in() || pace == Pace::at_once) return true;
        cli::tell(printable_line(name_) + ": a new version is served");
        tell_of_strangers();
        return true;
    });
    report();
    const bool is_taken_in = edition() != before;
    if (is_taken_in) shelf_.let_go_of(std::move(before));
    return is_taken_in;
}

bool Shelf::Slot::follow_terms(Pace pace) {
    if (file_.empty()) return false;
    const std::string stamp = file_stamp(file_);
    const bool is_settled = std::exchange(seen_file_, stamp) == stamp || pace == Pace::at_once;
    // A file that could not be read may have been mended without a change to its stamp.
    if (!is_settled || (read_stamp_ == stamp && terms_failure_.empty())) return false;
    Assignment terms = cli::load_in_own_encoding(file_);
    std::string text = clean_text(read_file(file_), terms.encoding);
    if (file_stamp(file_) != stamp) return false;
    // It dates whichever attempt is the latest, so also those that are still to come.
    if (!terms.submitted.empty()) {
        throw InputError(terms.submitted.begin()->second.where,
                         "a site dates each attempt itself, so it takes no `submitted`",
                         "To forgive lateness, use `extensions`.");
    }
    cli::tell_warnings(terms.warnings);
    terms_ = std::move(terms);
    text_ = std::move(text);
    read_stamp_ = stamp;
    return true;
}

// Returns whether the stock is of the files as they are.
bool Shelf::Slot::follow_exercises(Pace pace) {
    const Digest stamp = files_in(course_.root).stamp() + selection_of(*terms_);
    const bool is_settled = std::exchange(seen_files_, stamp) == stamp || pace == Pace::at_once;
    // A whole course comes up at once, with the last good exercises that it has.
    const bool waits = pace == Pace::at_once && (shelf_.has_operands_ || !stock_);
    if (!trial_.valid() && (stamp == stock_stamp_ || (until_retry_ > 0 && --until_retry_ == 0)))
        tried_stamp_.clear();
    if (is_settled && stamp != stock_stamp_ && stamp != tried_stamp_ && !trial_.valid() &&
        (waits || shelf_.trials_ < most_trials)) {
        trial_ = start_trial();
        tried_stamp_ = stamp;
        until_retry_ = 0;
        ++shelf_.trials_;
    }
    if (trial_.valid() && (waits || has_ended(trial_))) end_trial(stamp);
    return stamp == stock_stamp_;
}

// Gives null if the files changed while they were copied.
std::future<std::shared_ptr<const Stock>> Shelf::Slot::start_trial() const {
    return std::async(
        std::launch::async, [this, terms = *terms_, files = files_in(course_.root),
                             stamp = seen_files_, known = stock_ ? stock_->tests() : ""] {
            // Most mistakes are found here, with the instructor's own paths and suggestions.
            cli::tell_warnings(cli::load_exercises(terms, course_));
            const auto copy = std::make_shared<ExerciseCopy>(editions() / random_name(), files);
            copy->fill();
            std::shared_ptr<const Stock> stock;
            if (files.stamp() + selection_of(terms) != stamp) return stock;
            try {
                stock = std::make_shared<const Stock>(copy, terms, course_, shelf_.workshop_,
                                                      shelf_.options_);
                if (known.empty() ? !shelf_.has_operands_ : known == stock->tests()) return stock;
                const Stock::Pipelines pipelines = stock->pipelines();
                for (const auto& part : *pipelines) part.pipeline.prepared().suite();
                return stock;
            } catch (const InputError& error) {
                std::vector<Diagnostic> mistakes = error.diagnostics();
                for (Diagnostic& mistake : mistakes) {
                    for (std::string* text : {&mistake.where.file, &mistake.cause, &mistake.remedy})
                        *text = copy->with_real_paths(*text);
                }
                throw InputError(std::move(mistakes));
            }
        });
}

void Shelf::Slot::end_trial(const Digest& stamp) {
    --shelf_.trials_;
    const bool is_outdated = stamp != tried_stamp_;
    try {
        std::shared_ptr<const Stock> stock = trial_.get();
        if (stock && !is_outdated) {
            stock_.swap(stock);
            stock_stamp_ = stamp;
        }
        shelf_.let_go_of(std::move(stock));
    } catch (const InputError&) {
        if (!is_outdated) throw;
    } catch (const std::exception&) {
        until_retry_ = pause_ = std::min(2 * pause_ + 1, longest_pause);
        if (!is_outdated) throw;
    }
    tried_stamp_.clear();
    pause_ = 0;
}

// The record comes first, so that a restart never goes back on what students have seen.
bool Shelf::Slot::take_in() {
    const std::shared_ptr<const Edition> before = edition();
    if (!stock_ || stock_->selection != selection_of(*terms_) ||
        (before && before->stock == stock_ && served_text_ == text_))
        return false;
    const LastGood record{text_, stock_->loaded.course.root, stock_->copy->folder().filename(),
                          stock_stamp_, stock_->digests.whole};
    write_atomically(record_file(), store::dump(store::JsonWriter::write(record)));
    if (before) before->stock->copy->set_kept(false);
    stock_->copy->set_kept(true);
    publish();
    return true;
}

void Shelf::Slot::publish() {
    auto next = std::make_shared<Edition>();
    next->name = name_;
    next->loaded = stock_->loaded;
    next->loaded.from_file = !file_.empty();
    Assignment& terms = next->loaded.assignment;
    terms = classroom::with_team_entries_shared(*terms_);
    terms.exercises = stock_->loaded.assignment.exercises;
    if (file_.empty()) terms.title = terms.exercises[0].title;
    next->tests = stock_->tests();
    next->stock = stock_;
    served_text_ = text_;
    const std::scoped_lock lock(mutex_);
    edition_ = std::move(next);
}

void Shelf::Slot::tell_of_strangers() const {
    for (const std::string& warning : strangers()) cli::tell_once(warning);
}

void Shelf::Slot::report() {
    std::vector<std::string> lines = {terms_failure_, exercises_failure_, keeping_failure_};
    std::erase(lines, "");
    if (!lines.empty()) {
        lines.push_back(printable_line(name_) + (edition()
                                                     ? ": meanwhile the last good version stays"
                                                     : ": it is not served until this is mended"));
    }
    const std::string now = join(lines, "\n");
    if (now != problem() && !now.empty()) cli::tell(now);
    const std::scoped_lock lock(mutex_);
    problem_ = now;
}

}  // namespace grader::site
