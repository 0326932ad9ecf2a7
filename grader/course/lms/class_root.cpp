#include "course/lms/class_root.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "course/intake/collect/student_files.hpp"
#include "course/intake/names.hpp"
#include "course/lms/lms.hpp"
#include "engine/language/language.hpp"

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

bool is_archive_file(const intake::FileNode& node) {
    return node.kind == intake::FileNode::Kind::file && intake::is_archive_name(node.name);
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

enum class FolderRole { student, perhaps_student, perhaps_class, whole_class };

std::string_view describe_role(FolderRole role) {
    switch (role) {
        case FolderRole::student:
            return "one student's, because it holds one program or lies beside a classmate's file";
        case FolderRole::perhaps_student:
            return "one student's, because it is an unpacked folder with few folders in it, though "
                   "no name says so";
        case FolderRole::perhaps_class:
            return "a folder around the class, because it holds all the code, and nothing in it is "
                   "named as part of a program";
        case FolderRole::whole_class:
            break;
    }
    return "a folder around the class, because it holds all the code, and its name or the names in "
           "it are those of a class";
}

class RootFinder {
public:
    RootFinder(const std::vector<fs::path>& skipped, const std::vector<AssignedExercise>& exercises)
        : exercises_(exercises) {
        std::error_code error;
        for (const fs::path& path : skipped)
            skipped_.push_back(
                (fs::weakly_canonical(fs::absolute(path, error), error) / "").parent_path());
    }

    ClassRoot run(intake::FileNode folder) {
        for (int depth = 0; depth < most_wrappers; ++depth) {
            const std::vector<intake::FileNode> nodes = contents(folder);
            const std::optional<intake::FileNode> inner = only_container(nodes);
            if (!inner) break;
            FolderRole role = role_of(*inner, folder, 0);
            // Beside choi.pdf, kim.zip is a classmate's.
            if (role != FolderRole::whole_class && nodes.size() > 1 &&
                std::ranges::count_if(nodes, std::not_fn(is_course_file)) > 1)
                role = FolderRole::student;
            if (role == FolderRole::perhaps_student || role == FolderRole::perhaps_class) {
                root_.attention.push_back(fmt::format(
                    role == FolderRole::perhaps_class
                        ? fmt::runtime("Took {} for a folder around the class. If it is one "
                                       "student's, give its files the names that were asked for.")
                        : fmt::runtime("Took {} for one student. If it holds the class, give that "
                                       "folder itself."),
                    printable_line(inner->name)));
            }
            log_choice(fmt::format("{} is taken for {}.", inner->name, describe_role(role)));
            if (role < FolderRole::perhaps_class) break;
            log_ignored(folder);
            leave_out(nodes);
            folder = *inner;
        }
        root_.nodes = contents(folder);
        log_choice(
            fmt::format("the students are looked for in {}, because no folder or archive in it "
                        "wraps the whole class.",
                        folder.name));
        log_ignored(folder);
        leave_out_unsafe();
        return std::move(root_);
    }

private:
    std::vector<intake::FileNode> contents(const intake::FileNode& folder) const {
        std::vector<intake::FileNode> nodes = intake::nodes_in(folder);
        std::erase_if(nodes, [&](const intake::FileNode& node) {
            return node.kind != intake::FileNode::Kind::unsafe &&
                   (intake::is_tool_file(node.name) || is_ours(node.path, skipped_));
        });
        return nodes;
    }

    /// What contents() leaves out.
    void log_ignored(const intake::FileNode& folder) const {
        if (!is_verbose()) return;
        for (const intake::FileNode& node : intake::nodes_in(folder)) {
            if (node.kind == intake::FileNode::Kind::unsafe) continue;
            if (intake::is_tool_file(node.name)) {
                intake::log_skipped(node.name, intake::tool_file_reason);
            } else if (is_ours(node.path, skipped_)) {
                intake::log_skipped(node.name, "it is one of the grader's own inputs or outputs");
            }
        }
    }

    // The one folder or archive that holds all the code, opened.
    std::optional<intake::FileNode> only_container(const std::vector<intake::FileNode>& nodes) {
        if (std::ranges::count_if(nodes, may_hold_code_) != 1) return std::nullopt;
        const intake::FileNode& only = *std::ranges::find_if(nodes, may_hold_code_);
        if (const Lms& lms = likeliest_lms(nodes); &lms != &plain() && lms.fits(only, nodes))
            return std::nullopt;
        const bool is_class =
            sounds_like_a_class(only.is_folder() ? only.name : intake::stem_of(only.name));
        intake::ArchiveLimits budget = is_class ? intake::class_limits : intake::student_limits;
        try {
            if (is_archive_file(only)) return intake::unpack(only, budget);
            if (!intake::nodes_in(only).empty()) return only;
        } catch (const InputError&) {
            if (is_class) throw;  // Otherwise it is held against that student.
        }
        return std::nullopt;
    }

    bool is_part_of_a_program(const intake::FileNode& node) const {
        static const std::regex usual(
            R"(main|src|source|include|lib|exercises|testcases|(q|p|ex|part|task|problem)[ _-]?\d)");
        const std::string_view stem = node.is_folder() ? node.name : intake::stem_of(node.name);
        if (is_header_name(node.name)) return true;
        return may_hold_code_(node) &&
               (is_like(stem, usual) ||
                std::ranges::any_of(exercises_, [&](const AssignedExercise& exercise) {
                    return intake::is_named_after(stem, exercise);
                }));
    }

    FolderRole role_of(const intake::FileNode& folder, const intake::FileNode& parent, int depth) {
        const std::vector<intake::FileNode> nodes = contents(folder);
        if (&likeliest_lms(nodes) != &plain() || std::ranges::any_of(nodes, is_repository))
            return FolderRole::whole_class;
        const auto count = std::ranges::count_if(nodes, may_hold_code_);
        const auto parts = std::ranges::count_if(
            nodes, [&](const intake::FileNode& node) { return is_part_of_a_program(node); });
        const bool is_named_so = sounds_like_a_class(folder.name) || folder.name == parent.name;
        if (is_named_so && count > 2 * parts && (count > 1 || depth == 0))
            return FolderRole::whole_class;
        if (count == 1 && depth < most_wrappers) {
            const intake::FileNode& only = *std::ranges::find_if(nodes, may_hold_code_);
            if (only.is_folder() && !is_repository(folder)) return role_of(only, folder, depth + 1);
        }
        if (count < 2 || parts > 0 || is_repository(folder)) return FolderRole::student;
        // Packing a folder is the usual way to get a wrapper.
        const bool has_folders = std::ranges::count_if(nodes, &intake::FileNode::is_folder) > 1;
        return folder.path.empty() || has_folders ? FolderRole::perhaps_class
                                                  : FolderRole::perhaps_student;
    }

    void leave_out(const std::vector<intake::FileNode>& beside) {
        std::vector<std::string> names;
        for (const intake::FileNode& node : beside) {
            if (may_hold_code_(node)) continue;
            names.push_back(node.name);
            intake::log_skipped(node.name, "it lies outside the class's folder");
        }
        if (!names.empty())
            root_.attention.push_back(
                "Outside the class's folder, and not graded: " + listed(names) + ".");
    }

    void leave_out_unsafe() {
        std::erase_if(root_.nodes, [&](const intake::FileNode& node) {
            if (node.kind != intake::FileNode::Kind::unsafe) return false;
            intake::log_skipped(node.name, "it " + node.problem);
            root_.attention.push_back(fmt::format(
                "{} {}, and was not read. If it is a student's, add it under their name.",
                printable_line(node.name), node.problem));
            return true;
        });
    }

    const std::vector<AssignedExercise>& exercises_;
    MayHoldCode may_hold_code_{intake::languages_taken(exercises_)};
    std::vector<fs::path> skipped_;
    ClassRoot root_;
};

// Whether the tree has a file whose content is lost, and one whose content is not.
void find_damage(const intake::FileNode& node, std::string& problem, bool& any_sound) {
    if (node.kind == intake::FileNode::Kind::damaged && problem.empty())
        problem = node.name + " " + node.problem;
    any_sound |= node.kind == intake::FileNode::Kind::file;
    if (!node.children) return;
    for (const intake::FileNode& child : *node.children) find_damage(child, problem, any_sound);
}

intake::FileNode open_download(const fs::path& path, const std::string& encoding) {
    std::error_code error;
    intake::FileNode node = intake::node_at(fs::canonical(path, error), encoding);
    if (error || node.kind == intake::FileNode::Kind::link ||
        (!node.is_folder() && intake::is_code_name(node.name))) {
        throw InputError({path}, "there is no such folder or archive",
                         "Give the folder or archive that holds the submissions; for one file, use "
                         "`grader check`.");
    }
    if (node.is_folder()) return node;
    node.name = path;  // For errors.
    intake::ArchiveLimits budget = intake::class_limits;
    intake::FileNode folder = intake::unpack(node, budget);
    std::string problem;
    bool any_sound = false;
    find_damage(folder, problem, any_sound);
    if (!any_sound && contains(problem, "password"))
        throw InputError({path}, problem,
                         "Unpack the archive with its password, and give the folder.");
    return folder;
}

}  // namespace

ClassRoot find_class_root(const fs::path& path, const std::vector<fs::path>& skipped,
                          const std::vector<AssignedExercise>& exercises,
                          const std::string& encoding) {
    return RootFinder(skipped, exercises).run(open_download(path, encoding));
}

bool MayHoldCode::operator()(const intake::FileNode& node) const {
    if (node.kind == intake::FileNode::Kind::unsafe) return false;
    return node.is_folder() ||
           (is_source_name(node.name) && language_of(node.name, languages) != nullptr) ||
           intake::is_archive_name(node.name) ||
           (node.kind == intake::FileNode::Kind::link && !is_course_file(node));
}

bool may_be_work(const intake::FileNode& node) {
    return MayHoldCode()(node) || is_header_name(node.name);
}

bool is_course_file(const intake::FileNode& node) {
    static const std::regex pattern(
        R"((readme|licen[cs]e|roster|grades|gradebook|rubric|syllabus|instructions|notes|index|manifest|makefile|cmakelists)([ _.-].*)?)"
        R"(|.*\.(csv|tsv|xlsx?|ods|ya?ml|json|xml|md|log|sh|ini|h|hh|hpp))");
    return !node.is_folder() && !is_source_name(node.name) && !intake::is_archive_name(node.name) &&
           is_like(node.name, pattern);
}

bool is_repository(const intake::FileNode& node) {
    return intake::node_in(node, ".git").has_value();
}

}  // namespace grader::lms
