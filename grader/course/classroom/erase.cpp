#include "course/classroom/erase.hpp"

#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "base/text.hpp"
#include "course/classroom/output_folder.hpp"
#include "course/classroom/traces.hpp"
#include "course/marks/marks_copy.hpp"
#include "render/html/pages.hpp"
#include "store/summary_json.hpp"

namespace grader::classroom {
namespace {

using ledger::Kind;

/// Links are not followed.
void each_file(const fs::path& path, const std::function<void(const fs::path&)>& visit) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (fs::is_regular_file(status)) visit(path);
    if (!fs::is_directory(status)) return;
    for (const fs::path& inner : list_folder(path)) each_file(inner, visit);
}

/// Whether we wrote what has this name at the top of an output folder.
bool is_ours(const fs::path& name) {
    constexpr std::array names = {summary_file,
                                  grades_file,
                                  gradebook_file,
                                  upload_file,
                                  index_file,
                                  "results",
                                  "feedback",
                                  "history",
                                  "replaced",
                                  "marking",
                                  "before-upgrade",
                                  "shard.json",
                                  "similar.html",
                                  "similar.csv",
                                  "similar-hidden.html",
                                  "similar-hidden.csv",
                                  "similar-key.csv"};
    return std::ranges::count(names, name.native()) > 0 || is_draft(name);
}

class Eraser {
public:
    Eraser(const fs::path& root, const std::string& student)
        : stored_(read_ledger(root)), own_(root, own_files_record) {
        traces_.key = student;
        traces_.encoding = stored_.setup.terms.encoding;
        learn_who_they_are();
    }

    Erasure run() && {
        const std::set<fs::path> marks_files = marks_files_in_use();
        const std::vector<Descriptor> locks = lock_logs(marks_files);
        std::vector<fs::path> places = marks::private_copies(
            stored_.root, exercise_ids(stored_.setup.terms), traces_.key, works_);
        for (const fs::path& file : marks_files) {
            scrub_file(fs::weakly_canonical(file), ".csv");
            scrub_file(fs::weakly_canonical(marks::log_beside(file)), ".jsonl");
        }
        for (const fs::path& entry : list_folder(stored_.root)) {
            if (is_ours(entry.filename())) places.push_back(entry);
        }
        for (const fs::path& place : places)
            each_file(place, [&](const fs::path& file) {
                erase_from(file, file.lexically_relative(place.parent_path()));
            });
        // Those of an engine's unfinished job, which the next grading runs anew.
        for (const fs::path& job : list_folder(stored_.root / "shards")) {
            if (fs::exists(job / "job.sh")) remove(job);
        }
        own_.remove(feedback_path(traces_.key));
        own_.save();
        erasure_.entries = stored_.ledger->erase(traces_.key, [&](ledger::Entry& entry) {
            try {
                if (entry.kind == Kind::gradebook || entry.kind == Kind::sheet)
                    entry.body = traces_.without_in_sheet(entry.body);
            } catch (const InputError&) {  // Its copy is among the files that are left.
            }
            if (entry.kind != Kind::bytes &&
                (entry.kind != Kind::result || traces_.are_in(entry.body)))
                entry.body = traces_.without_in_json(entry.body);
        });
        render_class();

        places.assign(marks_files.begin(), marks_files.end());
        places.push_back(stored_.root);
        for (const fs::path& place : places) {
            each_file(place, [&](const fs::path& file) {
                if (access(file.c_str(), R_OK) != 0 || traces_.are_in(read_file(file))) leave(file);
            });
        }
        return std::move(erasure_);
    }

private:
    void learn_who_they_are() {
        const ledger::Entries entries = stored_.ledger->read(traces_.key);
        if (traces_.key.empty() || entries.all().empty()) {
            throw InputError(
                {stored_.root},
                fmt::format("there is no student \"{}\" in these results", traces_.key),
                "Name them as the `student` column of grades.csv does, or did.");
        }
        StudentGrade last{traces_.key};
        std::set<std::string> words;
        for (const ledger::Entry& entry : entries.all()) {
            if (entry.kind == Kind::grade) {
                last = ledger::record_in<StudentGrade>(entry);
                words.insert({last.name, key_and_name(last)});
                works_.insert(hash_of_work(last));
            } else if (entry.kind == Kind::work) {
                for (const ReturnAddress& to : ledger::record_in<StudentWork>(entry).addresses) {
                    if (to.submitter == traces_.key) words.insert(to.path);
                }
            }
        }
        words.insert(traces_.key);
        works_.erase("");
        // A small number stands for many things, and by itself for nobody.
        std::erase_if(words, [](const std::string& word) {
            return word.size() < 4 && std::ranges::all_of(word, is_digit);
        });
        traces_.words.assign(words.begin(), words.end());
        std::ranges::sort(traces_.words, std::greater(), &std::string::size);
        erasure_.who = key_and_name(last);

        stored_.ledger->each_latest(Kind::grade, [&](const ledger::Entry& entry) {
            if (entry.student == traces_.key) return;
            traces_.other_keys.insert(entry.student);
            const auto other = ledger::record_in<StudentGrade>(entry);
            if (!last.team.empty() && other.team == last.team) {
                erasure_.teammates.push_back(other.student);
            } else if (!std::ranges::binary_search(stored_.setup.students, other.student) &&
                       (other.name == last.name || works_.contains(hash_of_work(other)))) {
                erasure_.former_keys.insert(other.student);
            }
        });
    }

    /// The assignment may have named others before.
    std::set<fs::path> marks_files_in_use() const {
        std::set<fs::path> files;
        const ledger::Entries of_class = stored_.ledger->read({});
        for (const ledger::Entry& entry : of_class.all()) {
            if (entry.kind != Kind::setup) continue;
            const auto settings =
                marks_settings(ledger::setup_in(entry, stored_.root), stored_.root);
            if (marks::is_in_use(settings)) files.insert(settings.file);
        }
        return files;
    }

    static std::vector<Descriptor> lock_logs(const std::set<fs::path>& marks_files) {
        std::vector<Descriptor> locks;
        std::set<fs::path> logs;
        for (const fs::path& file : marks_files) {
            const fs::path log = fs::weakly_canonical(marks::log_beside(file));
            if (!fs::exists(log) || !logs.insert(log).second) continue;
            locks.push_back(open_file(log));
            if (flock(locks.back().get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
                throw InputError({file}, "`grader review` is using these marks", "Stop it first.");
        }
        return locks;
    }

    /// Also under the name that replaced/ gave a second copy.
    bool is_named_after_them(const fs::path& file) const {
        const std::string own = file_name_for(traces_.key);
        const std::string stem = file.stem();
        const bool is_copy = stem.starts_with(own + "-") &&
                             std::ranges::count(traces_.other_keys, stem, file_name_for) == 0 &&
                             std::ranges::all_of(stem.substr(own.size() + 1), is_digit);
        return stem == own || is_copy;
    }

    /// `name` lacks the folders above ours, which the user may have called anything.
    void erase_from(const fs::path& file, const fs::path& name) {
        const fs::path folder = name.parent_path();
        if (folder.parent_path().filename() == "results") {
            if (folder.filename() == file_name_for(traces_.key)) remove(file.parent_path());
            scrub_file(file, file.extension());
        } else if (is_draft(file) ||
                   ((folder.filename() == "feedback" || folder.filename() == "work") &&
                    is_named_after_them(file))) {
            remove(file);
        } else if (file.extension() == ".html" || file.filename() == "similar-hidden.csv") {
            // A page about the class cannot be taken apart, and may show their code under no name.
            if (folder.filename() != "feedback") remove(file);
        } else {
            scrub_file(file, file.extension());
        }
    }

    void remove(const fs::path& path) {
        if (fs::remove_all(path) > 0) erasure_.removed.push_back(fs::proximate(path));
    }

    void leave(const fs::path& file) {
        const std::string name = fs::proximate(file);
        if (std::ranges::count(erasure_.left, name) == 0) erasure_.left.push_back(name);
    }

    void scrub_file(const fs::path& file, const fs::path& ending) {
        if (!fs::exists(file)) return;
        const std::string stamp = file_stamp(file);
        const std::string before = read_file(file);
        std::string after;
        try {
            after = ending == ".csv"     ? traces_.without_in_sheet(before)
                    : ending == ".jsonl" ? traces_.without_in_log(before)
                                         : traces_.without_in_json(before);
        } catch (const InputError&) {  // Such as a workbook that was saved over the marks file.
            return leave(file);
        }
        if (after == before) return;
        if (!write_durably(file, after, stamp))
            throw InputError({file}, "this file was saved meanwhile", "Run the command again.");
        erasure_.rewritten.push_back(fs::proximate(file));
        const std::string name = file.lexically_relative(stored_.root);
        if (own_.recorded().contains(name) && own_.recorded().at(name) == hash_of(before))
            own_.adopt(name);
    }

    void render_class() {
        if (stored_.completion.id != 0) {
            const ClassSummary summary = read_ledger(stored_.root).summary;
            own_.write(index_file, render::render_index(summary));
            write_if_changed(stored_.root / summary_file, store::summary_json(summary));
            const std::string index = fs::proximate(stored_.root / index_file);
            std::erase(erasure_.removed, index);
            erasure_.rewritten.push_back(index);
        }
        own_.save();
    }

    StoredClass stored_;
    store::OwnFiles own_;
    Traces traces_;
    std::set<std::string> works_;  // Each hash_of_work that they have had.
    Erasure erasure_;
};

}  // namespace

Erasure erase_student(const fs::path& root, const std::string& student) {
    if (!has_ledger(root)) read_class(root);  // It says what is wrong with the folder.
    const std::optional<Descriptor> lock = lock_for_marking(root);
    if (!lock) throw InputError({root}, "another grader is writing to this folder", "Wait for it.");
    return Eraser(root, student).run();
}

}  // namespace grader::classroom
