#include "lms/class_root.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "base/files.hpp"
#include "base/text.hpp"
#include "intake/names.hpp"
#include "lms/lms.hpp"
#include "model/submission.hpp"

namespace grader::lms {
namespace {

constexpr int most_wrappers = 6;

bool is_like(std::string_view name, const std::regex& pattern) {
    return name.size() < 256 && std::regex_match(to_lower(name), pattern);
}

bool sounds_like_a_class(std::string_view name) {
    static const std::regex pattern(
        R"(.*submissions.*|gradebook_.*|class|students|downloads?|(hw|homework|assignment|lab|과제)[ _-]?\d*)");
    return is_like(name, pattern);
}

bool is_archive_file(const intake::Item& item) {
    return item.kind == intake::Item::Kind::file && intake::is_archive_name(item.name);
}

// Also a folder that holds nothing but one of ours, as `results` may hold `results/hw3`.
bool is_ours(const fs::path& path, const std::vector<fs::path>& skipped) {
    return !path.empty() && std::ranges::any_of(skipped, [&](const fs::path& ours) {
        if (path == ours) return true;
        if (!ours.native().starts_with(path.native() + "/")) return false;
        return std::ranges::all_of(list_folder(path),
                                   [&](const fs::path& inner) { return is_ours(inner, skipped); });
    });
}

enum class Level { student, perhaps_student, perhaps_class, whole_class };

class RootFinder {
public:
    RootFinder(const std::vector<fs::path>& skipped, const std::vector<AssignedExercise>& exercises)
        : exercises_(exercises) {
        std::error_code error;
        for (const fs::path& path : skipped)
            skipped_.push_back(
                (fs::weakly_canonical(fs::absolute(path, error), error) / "").parent_path());
    }

    ClassRoot run(intake::Item folder) {
        for (int depth = 0; depth < most_wrappers; ++depth) {
            const std::vector<intake::Item> items = contents(folder);
            const std::optional<intake::Item> inner = only_container(items);
            if (!inner) break;
            Level level = level_of(*inner, folder, 0);
            // Beside choi.pdf, kim.zip is a classmate's.
            if (level != Level::whole_class && items.size() > 1 &&
                std::ranges::count_if(items, std::not_fn(is_nobodys)) > 1)
                level = Level::student;
            if (level == Level::perhaps_student || level == Level::perhaps_class) {
                root_.attention.push_back(fmt::format(
                    level == Level::perhaps_class
                        ? fmt::runtime("Took {} for a folder around the class. If it is one "
                                       "student's, give its files the names that were asked for.")
                        : fmt::runtime("Took {} for one student. If it holds the class, give that "
                                       "folder itself."),
                    printable_line(inner->name)));
            }
            if (level < Level::perhaps_class) break;
            leave_out(items);
            folder = *inner;
        }
        root_.items = contents(folder);
        leave_out_unsafe();
        return std::move(root_);
    }

private:
    std::vector<intake::Item> contents(const intake::Item& folder) const {
        std::vector<intake::Item> items = intake::items_in(folder);
        std::erase_if(items, [&](const intake::Item& item) {
            return item.kind != intake::Item::Kind::unsafe &&
                   (intake::is_litter(item.name) || is_ours(item.path, skipped_));
        });
        return items;
    }

    // The one folder or archive that holds all the code, opened.
    std::optional<intake::Item> only_container(const std::vector<intake::Item>& items) {
        if (std::ranges::count_if(items, may_hold_code) != 1) return std::nullopt;
        const intake::Item& only = *std::ranges::find_if(items, may_hold_code);
        if (const Lms& lms = likeliest_lms(items); &lms != &plain() && lms.fits(only, items))
            return std::nullopt;
        const bool is_class =
            sounds_like_a_class(only.is_folder() ? only.name : intake::stem_of(only.name));
        intake::ArchiveLimits budget = is_class ? intake::class_limits : intake::student_limits;
        try {
            if (is_archive_file(only)) return intake::unpack(only, budget);
            if (!intake::items_in(only).empty()) return only;
        } catch (const InputError&) {
            if (is_class) throw;  // Otherwise it is held against that student.
        }
        return std::nullopt;
    }

    bool is_part_of_a_program(const intake::Item& item) const {
        static const std::regex usual(
            R"(main|src|source|include|lib|exercises|testcases|(q|p|ex|part|task|problem)[ _-]?\d)");
        const std::string_view stem = item.is_folder() ? item.name : intake::stem_of(item.name);
        if (is_header_name(item.name)) return true;
        return may_hold_code(item) &&
               (is_like(stem, usual) ||
                std::ranges::any_of(exercises_, [&](const AssignedExercise& exercise) {
                    return intake::is_named_after(stem, exercise);
                }));
    }

    Level level_of(const intake::Item& folder, const intake::Item& parent, int depth) {
        const std::vector<intake::Item> items = contents(folder);
        if (&likeliest_lms(items) != &plain() || std::ranges::any_of(items, is_repository))
            return Level::whole_class;
        const auto count = std::ranges::count_if(items, may_hold_code);
        const auto parts = std::ranges::count_if(
            items, [&](const intake::Item& item) { return is_part_of_a_program(item); });
        const bool is_named_so = sounds_like_a_class(folder.name) || folder.name == parent.name;
        if (is_named_so && count > 2 * parts && (count > 1 || depth == 0))
            return Level::whole_class;
        if (count == 1 && depth < most_wrappers) {
            const intake::Item& only = *std::ranges::find_if(items, may_hold_code);
            if (only.is_folder() && !is_repository(folder))
                return level_of(only, folder, depth + 1);
        }
        if (count < 2 || parts > 0 || is_repository(folder)) return Level::student;
        // Packing a folder is the usual way to get a wrapper.
        const bool has_folders = std::ranges::count_if(items, &intake::Item::is_folder) > 1;
        return folder.path.empty() || has_folders ? Level::perhaps_class : Level::perhaps_student;
    }

    void leave_out(const std::vector<intake::Item>& beside) {
        std::vector<std::string> names;
        for (const intake::Item& item : beside) {
            if (!may_hold_code(item)) names.push_back(item.name);
        }
        if (!names.empty())
            root_.attention.push_back(
                "Outside the class's folder, and not graded: " + listed(names) + ".");
    }

    void leave_out_unsafe() {
        std::erase_if(root_.items, [&](const intake::Item& item) {
            if (item.kind != intake::Item::Kind::unsafe) return false;
            root_.attention.push_back(fmt::format(
                "{} {}, and was not read. If it is a student's, add it under their name.",
                printable_line(item.name), item.problem));
            return true;
        });
    }

    const std::vector<AssignedExercise>& exercises_;
    std::vector<fs::path> skipped_;
    ClassRoot root_;
};

// Whether the tree has a file whose content is lost, and one whose content is not.
void survey(const intake::Item& item, std::string& problem, bool& any_sound) {
    if (item.kind == intake::Item::Kind::damaged && problem.empty())
        problem = item.name + " " + item.problem;
    any_sound |= item.kind == intake::Item::Kind::file;
    if (!item.children) return;
    for (const intake::Item& child : *item.children) survey(child, problem, any_sound);
}

intake::Item open_download(const fs::path& path) {
    std::error_code error;
    intake::Item item = intake::item_at(fs::canonical(path, error));
    if (error || item.kind == intake::Item::Kind::link ||
        (!item.is_folder() && intake::is_code_name(item.name))) {
        throw InputError({path}, "there is no such folder or archive",
                         "Give the folder or archive that holds the submissions; for one file, use "
                         "`grader check`.");
    }
    if (item.is_folder()) return item;
    item.name = path;  // For errors.
    intake::ArchiveLimits budget = intake::class_limits;
    intake::Item folder = intake::unpack(item, budget);
    std::string problem;
    bool any_sound = false;
    survey(folder, problem, any_sound);
    if (!any_sound && contains(problem, "password"))
        throw InputError({path}, problem,
                         "Unpack the archive with its password, and give the folder.");
    return folder;
}

}  // namespace

ClassRoot find_class_root(const fs::path& path, const std::vector<fs::path>& skipped,
                          const std::vector<AssignedExercise>& exercises) {
    return RootFinder(skipped, exercises).run(open_download(path));
}

bool may_hold_code(const intake::Item& item) {
    if (item.kind == intake::Item::Kind::unsafe) return false;
    return item.is_folder() || is_source_name(item.name) || intake::is_archive_name(item.name) ||
           (item.kind == intake::Item::Kind::link && !is_nobodys(item));
}

bool is_nobodys(const intake::Item& item) {
    static const std::regex pattern(
        R"((readme|licen[cs]e|roster|grades|gradebook|rubric|syllabus|instructions|notes|index|manifest|makefile|cmakelists)([ _.-].*)?)"
        R"(|.*\.(csv|tsv|xlsx?|ods|ya?ml|json|xml|md|log|sh|ini|h|hh|hpp))");
    return !item.is_folder() && !is_source_name(item.name) && !intake::is_archive_name(item.name) &&
           is_like(item.name, pattern);
}

bool is_repository(const intake::Item& item) {
    return intake::item_in(item, ".git").has_value();
}

}  // namespace grader::lms
