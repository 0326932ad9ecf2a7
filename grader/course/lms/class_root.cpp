#include "course/lms/class_root.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "course/lms/lms.hpp"
#include "render/messages/catalogue.hpp"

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

class RootFinder {
public:
    RootFinder(const std::vector<fs::path>& skipped, const std::vector<AssignedExercise>& exercises,
               std::vector<std::string>& attention)
        : exercises_(exercises), attention_(attention) {
        std::error_code error;
        for (const fs::path& path : skipped)
            skipped_.push_back(
                (fs::weakly_canonical(fs::absolute(path, error), error) / "").parent_path());
    }

    FileNodes run(FileNode folder) {
        FileNodes nodes = contents(folder);
        for (int depth = 0; depth < most_wrappers; ++depth) {
            const std::optional<FileNode> inner = only_container(nodes);
            if (!inner || !wraps_the_class(*inner, folder, nodes)) break;
            leave_out(nodes);
            folder = *inner;
            nodes = contents(folder);
        }
        log_choice("the students are looked for in " + folder.name +
                   ", because no folder or archive in it wraps the whole class.");
        std::erase_if(nodes, [&](const FileNode& node) {
            if (node.kind != FileNode::Kind::unsafe) return false;
            attention_.push_back(fmt::format(
                "{} was not read, since {}. If it is a student's, add it under their name.",
                printable_line(node.name), english(node.problem)));
            return true;
        });
        return nodes;
    }

private:
    FileNodes contents(const FileNode& folder) const {
        FileNodes nodes = intake::nodes_in(folder);
        std::erase_if(nodes, [&](const FileNode& node) {
            const bool is_tools = intake::is_tool_file(node.name);
            if (node.kind == FileNode::Kind::unsafe || !(is_tools || is_ours(node.path, skipped_)))
                return false;
            intake::log_skipped(node.name, is_tools
                                               ? intake::tool_file_reason
                                               : "it is one of the grader's own inputs or outputs");
            return true;
        });
        return nodes;
    }

    /// The one folder or archive that holds all the code, opened.
    std::optional<FileNode> only_container(const FileNodes& nodes) const {
        const FileNodes holders = holders_of_code(nodes, languages_);
        if (holders.size() != 1) return std::nullopt;
        const FileNode& only = holders[0];
        if (const Lms& lms = likeliest_lms(nodes); &lms != &plain() && lms.fits(only, nodes))
            return std::nullopt;
        const bool is_class = sounds_like_a_class(intake::name_without_ending(only));
        intake::ArchiveLimits budget = is_class ? intake::class_limits : intake::student_limits;
        try {
            if (only.kind == FileNode::Kind::file && intake::is_archive_name(only.name))
                return intake::unpack(only, budget);
            if (!intake::nodes_in(only).empty()) return only;
        } catch (const InputError&) {
            if (is_class) throw;  // Otherwise it is held against that student.
        }
        return std::nullopt;
    }

    /// `inner` is the only container among the `nodes` of `parent`.
    bool wraps_the_class(const FileNode& inner, const FileNode& parent, const FileNodes& nodes) {
        FolderRole role = role_of(inner, parent, 0);
        // Beside choi.pdf, kim.zip is a classmate's.
        if (role != FolderRole::whole_class &&
            std::ranges::count_if(nodes, std::not_fn(is_course_file)) > 1)
            role = FolderRole::student;
        const std::string name = printable_line(inner.name);
        if (role == FolderRole::perhaps_class) {
            attention_.push_back("Took " + name +
                                 " for a folder around the class. If it is one student's, give its "
                                 "files the names that were asked for.");
        } else if (role == FolderRole::perhaps_student) {
            attention_.push_back(
                "Took " + name +
                " for one student. If it holds the class, give that folder itself.");
        }
        const bool wraps = role >= FolderRole::perhaps_class;
        log_choice(name + (wraps ? " is taken for a folder around the class, because it holds all "
                                   "the code, and seems to hold several programs."
                                 : " is taken for one student's, because it seems to hold one "
                                   "program, or lies beside a classmate's file."));
        return wraps;
    }

    bool is_part_of_a_program(const FileNode& node) const {
        static const std::regex usual(
            R"(main|src|source|include|lib|exercises|testcases|(q|p|ex|part|task|problem)[ _-]?\d)");
        const std::string stem = intake::name_without_ending(node);
        if (is_header_name(node.name)) return true;
        return may_hold_code(node, languages_) &&
               (is_like(stem, usual) ||
                std::ranges::any_of(exercises_, [&](const AssignedExercise& exercise) {
                    return intake::is_named_after(stem, exercise);
                }));
    }

    FolderRole role_of(const FileNode& folder, const FileNode& parent, int depth) const {
        const LogPause only_looking;
        const FileNodes nodes = contents(folder);
        if (&likeliest_lms(nodes) != &plain() || std::ranges::any_of(nodes, is_repository))
            return FolderRole::whole_class;
        const FileNodes holders = holders_of_code(nodes, languages_);
        const auto count = std::ssize(holders);
        const auto parts = std::ranges::count_if(
            nodes, [&](const FileNode& node) { return is_part_of_a_program(node); });
        const bool is_named_so = sounds_like_a_class(folder.name) || folder.name == parent.name;
        if (is_named_so && count > 2 * parts && (count > 1 || depth == 0))
            return FolderRole::whole_class;
        if (count == 1 && depth < most_wrappers && holders[0].is_folder() && !is_repository(folder))
            return role_of(holders[0], folder, depth + 1);
        if (count < 2 || parts > 0 || is_repository(folder)) return FolderRole::student;
        // Packing a folder is the usual way to get a wrapper.
        const bool has_folders = std::ranges::count_if(nodes, &FileNode::is_folder) > 1;
        return folder.path.empty() || has_folders ? FolderRole::perhaps_class
                                                  : FolderRole::perhaps_student;
    }

    void leave_out(const FileNodes& beside) {
        std::vector<std::string> names;
        for (const FileNode& node : beside) {
            if (may_hold_code(node, languages_)) continue;
            names.push_back(node.name);
            intake::log_skipped(node.name, "it lies outside the class's folder");
        }
        if (!names.empty())
            attention_.push_back("Outside the class's folder, and not graded: " + listed(names) +
                                 ".");
    }

    const std::vector<AssignedExercise>& exercises_;
    std::vector<std::string>& attention_;
    Languages languages_ = intake::languages_taken(exercises_);
    std::vector<fs::path> skipped_;
};

/// Whether a node of the unpacked archive is `wanted`.
bool has_node(const FileNode& node, bool (*wanted)(const FileNode&)) {
    return wanted(node) ||
           (node.children && std::ranges::any_of(*node.children, [&](const FileNode& child) {
                return has_node(child, wanted);
            }));
}

FileNode open_download(const fs::path& path, const std::string& encoding) {
    std::error_code error;
    FileNode node = intake::node_at(fs::canonical(path, error), encoding);
    if (error || node.kind == FileNode::Kind::link ||
        (!node.is_folder() && intake::is_code_name(node.name))) {
        throw InputError({path}, "there is no such folder or archive",
                         "Give the folder or archive that holds the submissions; for one file, use "
                         "`grader check`.");
    }
    if (node.is_folder()) return node;
    node.name = path;  // For errors.
    intake::ArchiveLimits budget = intake::class_limits;
    FileNode folder = intake::unpack(node, budget);
    if (!has_node(folder, [](const FileNode& one) { return one.kind == FileNode::Kind::file; }) &&
        has_node(folder,
                 [](const FileNode& one) { return one.problem.has("unreadable.password"); }))
        throw intake::Unreadable(path, Message("unreadable.password"));
    return folder;
}

}  // namespace

FileNodes find_class_root(const fs::path& path, const std::vector<fs::path>& skipped,
                          const std::vector<AssignedExercise>& exercises,
                          const std::string& encoding, std::vector<std::string>& attention) {
    return RootFinder(skipped, exercises, attention).run(open_download(path, encoding));
}

FileNodes holders_of_code(FileNodes nodes, const Languages& languages) {
    std::erase_if(nodes, [&](const FileNode& node) { return !may_hold_code(node, languages); });
    return nodes;
}

bool may_hold_code(const FileNode& node, const Languages& languages) {
    if (node.kind == FileNode::Kind::unsafe) return false;
    return node.is_folder() ||
           (is_source_name(node.name) && language_of(node.name, languages) != nullptr) ||
           intake::is_archive_name(node.name) ||
           (node.kind == FileNode::Kind::link && !is_course_file(node));
}

bool may_be_work(const FileNode& node) {
    return may_hold_code(node) || is_header_name(node.name);
}

bool is_course_file(const FileNode& node) {
    static const std::regex pattern(
        R"((readme|licen[cs]e|roster|grades|gradebook|rubric|syllabus|instructions|notes|index|manifest|makefile|cmakelists)([ _.-].*)?)"
        R"(|.*\.(csv|tsv|xlsx?|ods|ya?ml|json|xml|md|log|sh|ini))");
    return !node.is_folder() && !is_source_name(node.name) && !intake::is_archive_name(node.name) &&
           (is_header_name(node.name) || is_like(node.name, pattern));
}

bool is_repository(const FileNode& node) {
    return intake::node_in(node, ".git").has_value();
}

}  // namespace grader::lms
