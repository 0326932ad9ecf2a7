#include "intake/submission_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::intake {
namespace {

constexpr std::string_view link_remedy =
    " is a link or a special file, which is never followed. Hand in the file itself.";

// A student's own folder may be called `exercises` too.
bool is_from_handout(const Item& item, const Item& parent) {
    if (item.name != "exercises" && item.name != "testcases") return false;
    if (item_in(parent, ".grader")) return true;
    const std::optional<Item> exercises = item_in(parent, "exercises");
    return std::ranges::any_of(items_in(exercises.value_or(item)), [](const Item& exercise) {
        return item_in(exercise, "exercise.yaml") || item_in(exercise, "starter.cpp");
    });
}

bool is_build_folder(const Item& item) {
    return item_in(item, "CMakeCache.txt") && !item_in(item, "CMakeLists.txt");
}

class SourceCollector {
public:
    struct Depth {
        std::size_t folders = 0;
        int archives = 0;
    };

    /// `name` is empty for a folder or archive that stands alone. Stops at the first obstacle.
    void visit(const Item& item, const std::string& name, Depth depth) {
        if (work.obstacle) return;
        const std::string& shown = name.empty() ? item.name : name;
        const bool is_code = is_code_name(item.name);
        if (item.kind == Item::Kind::unsafe) {
            refuse(fmt::format("{} {}. Pack the files again.", item.name, item.problem));
        } else if (item.is_folder()) {
            visit_folder(item, name, depth);
        } else if (!is_code && !is_archive_name(item.name)) {
            (item.kind == Item::Kind::link ? work.links : work.others).push_back(shown);
        } else if (item.kind == Item::Kind::link) {
            refuse(shown + std::string(link_remedy));
        } else if (item.kind == Item::Kind::damaged) {
            refuse(fmt::format("{} {}. Hand in the source files themselves.", shown, item.problem));
        } else if (is_code) {
            add(item, shown);
        } else {
            visit_archive(item, name, depth);
        }
    }

    void refuse(const std::string& message, std::optional<Reason> reason = Reason::unreadable) {
        work.obstacle = {reason, printable_line(message)};
    }

    Work work;

private:
    void visit_folder(const Item& folder, const std::string& name, Depth depth) {
        if (depth.folders++ > deepest_folder)
            return refuse(fmt::format("Folders are nested more than {} deep.", deepest_folder));
        for (const Item& item : items_in(folder)) {
            const bool is_skipped =
                is_litter(item.name) || is_from_handout(item, folder) || is_build_folder(item);
            if (item.kind == Item::Kind::unsafe || !is_skipped)
                visit(item, name.empty() ? item.name : name + "/" + item.name, depth);
        }
    }

    void visit_archive(const Item& archive, const std::string& name, Depth depth) {
        if (++depth.archives > deepest_archive)
            return refuse(fmt::format("Archives are nested more than {} deep.", deepest_archive));
        const Item folder = unpack(archive, budget_);
        const std::string parent = name.substr(0, name.rfind('/') + 1);
        // An archive called `...zip` must not give a folder called `..`.
        const std::string stem =
            is_litter(folder.name) || folder.name.empty() ? "archive" : folder.name;
        visit_folder(folder, name.empty() ? "" : parent + stem, depth);
    }

    void add(const Item& file, const std::string& name) {
        if (file.size <= largest_source) total_ = total_ + file.size;
        if (total_ > largest_submission || work.files.size() == most_sources) {
            return refuse(
                fmt::format(
                    "The submission is too large: it may hold {} source files and {} in all.",
                    most_sources, to_string(largest_submission)),
                std::nullopt);
        }
        std::string text = text_of(file, name);
        const auto twin = std::ranges::find(work.files, name, &SourceFile::name);
        if (twin == work.files.end()) {
            work.files.push_back({name, std::move(text)});
        } else if (twin->text != text) {
            add_flaw(name, "was handed in twice, with different contents. Keep one.",
                     Reason::ambiguous);
        }
    }

    std::string text_of(const Item& file, const std::string& name) {
        if (file.size > largest_source) {
            add_flaw(name, fmt::format("is too large: {}, where a source file may be {}.",
                                       to_string(file.size), to_string(largest_source)));
            return {};
        }
        std::string text = clean_text(read_item(file, largest_source));
        // DOS editors end a file with Ctrl-Z, and some pad it with zero bytes.
        const std::size_t length = text.find_last_not_of(std::string_view("\x1a\0", 2)) + 1;
        if (length > 0) text.resize(length);
        if (text.find('\0') == std::string::npos && !text.starts_with("%PDF-")) return text;
        add_flaw(name,
                 "is a binary file, not C++ source. Hand in the text that you wrote, not a program "
                 "or a document.");
        return {};
    }

    void add_flaw(const std::string& name, const std::string& what,
                  std::optional<Reason> reason = {}) {
        work.flaws[name] = {reason, printable_line(name + " " + what)};
    }

    Bytes total_;
    ArchiveLimits budget_ = student_limits;  // For all of the student's archives together.
};

std::optional<Obstacle> obstacle_of(const Work& work, const std::vector<SourceFile>& files) {
    if (work.obstacle) return work.obstacle;
    for (const SourceFile& file : files) {
        if (work.flaws.contains(file.name)) return work.flaws.at(file.name);
    }
    std::vector<std::string> empty;
    for (const SourceFile& file : files) {
        if (!is_source_name(file.name)) continue;
        if (!trim(file.text).empty()) return std::nullopt;
        empty.push_back(printable_line(file.name));
    }
    if (!empty.empty())
        return Obstacle{{}, empty[0] + " is empty. Was it saved before it was handed in?"};
    if (!work.links.empty())
        return Obstacle{Reason::unreadable,
                        printable_line(work.links[0]) + std::string(link_remedy)};
    return Obstacle{Reason::not_submitted,
                    "No C++ source file (.cpp, .cc, .cxx or .c++) was handed in."};
}

}  // namespace

Work collect_work(const std::vector<Item>& items) {
    SourceCollector collector;
    try {
        for (const Item& item : items)
            collector.visit(item, items.size() == 1 ? "" : item.name, {});
    } catch (const InputError& error) {
        const Diagnostic& what = error.diagnostics().front();
        collector.refuse(fmt::format("{}: {}. {}", what.where.file, what.cause, what.remedy));
    } catch (const Fault& fault) {
        // The fault's own words may hold a scratch path, which differs from run to run.
        if (fault.kind() == FaultKind::disk_full) {
            collector.refuse("The disk is full. Make room in TMPDIR, and grade again.",
                             Reason::disk_full);
        } else {
            collector.refuse(
                "This machine failed to read or unpack the files. Check the disk and TMPDIR, and "
                "grade again.",
                Reason::system);
        }
    }
    std::ranges::sort(collector.work.files, {}, &SourceFile::name);
    return std::move(collector.work);
}

Submission submission_of(const Work& work, std::vector<SourceFile> files) {
    std::optional<Obstacle> obstacle = obstacle_of(work, files);
    return {.files = std::move(files), .obstacle = std::move(obstacle)};
}

std::string student_of(const Item& item) {
    const std::string_view stem = stem_of(item.name);
    return item.is_folder() || stem.empty() ? item.name : std::string(stem);
}

std::string student_of(const fs::path& path) {
    return student_of(item_at(path));
}

Submission read_submission(const fs::path& path, const std::string& student) {
    const Work work = collect_work({item_at(path)});
    Submission submission = submission_of(work, work.files);
    submission.student = submission.name = student;
    return submission;
}

}  // namespace grader::intake
