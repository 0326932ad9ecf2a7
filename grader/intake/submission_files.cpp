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
bool is_from_handout(const FileNode& node, const FileNode& parent) {
    if (node.name != "exercises" && node.name != "testcases") return false;
    if (node_in(parent, ".grader")) return true;
    const std::optional<FileNode> exercises = node_in(parent, "exercises");
    return std::ranges::any_of(nodes_in(exercises.value_or(node)), [](const FileNode& exercise) {
        return node_in(exercise, "exercise.yaml") || node_in(exercise, "starter.cpp");
    });
}

bool is_build_folder(const FileNode& node) {
    return node_in(node, "CMakeCache.txt") && !node_in(node, "CMakeLists.txt");
}

// The lines that look like directives, in lower case. This errs on the side of taking too much:
// the compiler decides what is really included.
std::string directives_of(std::string_view text) {
    std::string directives;
    for (const std::string& line : split_lines(replace_all(text, "\\\n", ""))) {
        if (contains(line, "#")) directives += to_lower(line) + "\n";
    }
    return directives;
}

bool names_file(std::string_view directives, std::string_view file) {
    const std::string name = to_lower(base_of(file));
    for (std::size_t at = 0; (at = directives.find(name, at + 1)) != std::string_view::npos;) {
        if (contains("\"</\\( ", directives.substr(at - 1, 1)) &&
            contains("\">)", directives.substr(at + name.size(), 1)))
            return true;
    }
    return false;
}

// In Shift-JIS, GBK and Big5 a character can end in the byte of a backslash. Read in the wrong
// encoding, one that ends a comment would make a comment of the next line too.
void drop_false_continuations(std::string& text) {
    for (std::size_t at = 0; (at = text.find("\\\n", at + 1)) != std::string::npos;) {
        if (!is_ascii(text[at - 1])) text.erase(at, 1);
    }
}

class SourceCollector {
public:
    struct Depth {
        std::size_t folders = 0;
        int archives = 0;
    };

    /// `name` is empty for a folder or archive that stands alone. Stops at the first obstacle.
    void visit(const FileNode& node, const std::string& name, Depth depth) {
        if (handed_in.problem) return;
        const std::string& shown = name.empty() ? node.name : name;
        const bool is_code = is_code_name(node.name);
        if (node.kind == FileNode::Kind::unsafe) {
            refuse(fmt::format("{} {}. Pack the files again.", node.name, node.problem));
        } else if (node.is_folder()) {
            visit_folder(node, name, depth);
        } else if (!is_code && !is_archive_name(node.name)) {
            (node.kind == FileNode::Kind::link ? handed_in.links : handed_in.others)
                .push_back(shown);
            if (node.kind == FileNode::Kind::file) includable_.emplace(shown, node);
        } else if (node.kind == FileNode::Kind::link) {
            refuse(shown + std::string(link_remedy));
        } else if (node.kind == FileNode::Kind::damaged) {
            refuse(fmt::format("{} {}. Hand in the source files themselves.", shown, node.problem));
        } else if (is_code) {
            add(node, shown);
        } else {
            visit_archive(node, name, depth);
        }
    }

    void refuse(const std::string& message, std::optional<Reason> reason = Reason::unreadable) {
        handed_in.problem = {reason, printable_line(message)};
    }

    /// Once all has been visited: a file of any name can be #included.
    void add_included_files() {
        for (std::size_t next = 0; next < handed_in.files.size() && !handed_in.problem; ++next) {
            const std::string directives = directives_of(handed_in.files[next].text);
            std::erase_if(includable_, [&](const auto& entry) {
                if (handed_in.problem || !names_file(directives, entry.first)) return false;
                std::erase(handed_in.others, entry.first);
                add(entry.second, entry.first);
                return true;
            });
        }
    }

    StudentFiles handed_in;

private:
    void visit_folder(const FileNode& folder, const std::string& name, Depth depth) {
        if (depth.folders++ > deepest_folder)
            return refuse(fmt::format("Folders are nested more than {} deep.", deepest_folder));
        for (const FileNode& node : nodes_in(folder)) {
            const bool is_skipped =
                is_tool_file(node.name) || is_from_handout(node, folder) || is_build_folder(node);
            if (node.kind == FileNode::Kind::unsafe || !is_skipped)
                visit(node, name.empty() ? node.name : name + "/" + node.name, depth);
        }
    }

    void visit_archive(const FileNode& archive, const std::string& name, Depth depth) {
        if (++depth.archives > deepest_archive)
            return refuse(fmt::format("Archives are nested more than {} deep.", deepest_archive));
        const FileNode folder = unpack(archive, budget_);
        const std::string parent = name.substr(0, name.rfind('/') + 1);
        // An archive called `...zip` must not give a folder called `..`.
        const std::string stem =
            is_tool_file(folder.name) || folder.name.empty() ? "archive" : folder.name;
        visit_folder(folder, name.empty() ? "" : parent + stem, depth);
    }

    void add(const FileNode& file, const std::string& name) {
        if (file.size <= largest_source) total_ = total_ + file.size;
        if (total_ > largest_submission || handed_in.files.size() == most_sources) {
            return refuse(
                fmt::format(
                    "The submission is too large: it may hold {} source files and {} in all.",
                    most_sources, to_string(largest_submission)),
                std::nullopt);
        }
        SourceFile source = source_of(file, name);
        const auto twin = std::ranges::find(handed_in.files, name, &SourceFile::name);
        if (twin == handed_in.files.end()) {
            handed_in.files.push_back(std::move(source));
        } else if (twin->text != source.text) {
            add_flaw(name, "was handed in twice, with different contents. Keep one.",
                     Reason::ambiguous);
        }
    }

    SourceFile source_of(const FileNode& file, const std::string& name) {
        if (file.size > largest_source) {
            add_flaw(name, fmt::format("is too large: {}, where a source file may be {}.",
                                       to_string(file.size), to_string(largest_source)));
            return {name};
        }
        const DecodedText decoded = decode(read_node(file, largest_source));
        std::string text = with_lf(decoded.text);
        // DOS editors end a file with Ctrl-Z, and some pad it with zero bytes.
        const std::size_t length = text.find_last_not_of(std::string_view("\x1a\0", 2)) + 1;
        if (length > 0) text.resize(length);
        if (text.find('\0') != std::string::npos || text.starts_with("%PDF-")) {
            add_flaw(name,
                     "is a binary file, not C++ source. Hand in the text that you wrote, not a "
                     "program or a document.");
            return {name};
        }
        if (decoded.is_sure()) return {name, std::move(text)};
        drop_false_continuations(text);
        return {name, std::move(text), false, describe_encoding_doubt(name, decoded)};
    }

    void add_flaw(const std::string& name, const std::string& what,
                  std::optional<Reason> reason = {}) {
        handed_in.flaws[name] = {reason, printable_line(name + " " + what)};
    }

    std::map<std::string, FileNode> includable_;
    Bytes total_;
    ArchiveLimits budget_ = student_limits;  // For all of the student's archives together.
};

// An editor leaves this, with the lines that were selected when its Run button was pressed.
void drop_editors_leftovers(std::vector<SourceFile>& files) {
    const auto is_leftover = [](const SourceFile& file) {
        return stem_of(file.name) == "tempCodeRunnerFile";
    };
    const auto is_real_source = [&](const SourceFile& file) {
        return is_source_name(file.name) && !is_leftover(file);
    };
    if (std::ranges::any_of(files, is_real_source)) std::erase_if(files, is_leftover);
}

std::set<std::size_t> with_files_named_by(const StudentFiles& handed_in,
                                          std::set<std::size_t> pending) {
    std::set<std::size_t> found;
    while (!pending.empty()) {
        const std::size_t next = pending.extract(pending.begin()).value();
        found.insert(next);
        if (found.size() == handed_in.files.size()) break;
        const std::string directives = directives_of(handed_in.files[next].text);
        for (std::size_t file = 0; file < handed_in.files.size(); ++file) {
            if (!found.contains(file) && names_file(directives, handed_in.files[file].name))
                pending.insert(file);
        }
    }
    return found;
}

std::optional<FileProblem> problem_with(const StudentFiles& handed_in,
                                        const Submission& submission) {
    if (handed_in.problem) return handed_in.problem;
    std::vector<std::string> empty;
    for (const SourceFile& file : submission.files) {
        if (!is_source_name(file.name)) continue;
        if (!trim(file.text).empty()) return std::nullopt;
        empty.push_back(printable_line(file.name));
    }
    if (!submission.unusable_files.empty()) return submission.unusable_files[0];
    if (!empty.empty())
        return FileProblem{{}, empty[0] + " is empty. Was it saved before it was handed in?"};
    if (!handed_in.links.empty())
        return FileProblem{Reason::unreadable,
                           printable_line(handed_in.links[0]) + std::string(link_remedy)};
    return FileProblem{Reason::not_submitted, no_source_message(handed_in)};
}

}  // namespace

StudentFiles collect_files(const std::vector<FileNode>& nodes) {
    SourceCollector collector;
    try {
        for (const FileNode& node : nodes)
            collector.visit(node, nodes.size() == 1 ? "" : node.name, {});
        drop_editors_leftovers(collector.handed_in.files);
        collector.add_included_files();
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
    std::ranges::sort(collector.handed_in.files, {}, &SourceFile::name);
    return std::move(collector.handed_in);
}

Submission submission_of(const StudentFiles& handed_in, const std::set<std::size_t>& own,
                         const std::set<std::size_t>& named) {
    Submission submission;
    const std::set<std::size_t> reachable = with_files_named_by(handed_in, own);
    for (std::size_t index = 0; index < handed_in.files.size(); ++index) {
        SourceFile file = handed_in.files[index];
        file.is_named = named.contains(index);
        const auto flaw = handed_in.flaws.find(file.name);
        if (flaw == handed_in.flaws.end()) {
            (reachable.contains(index) ? submission.files : submission.spare_files)
                .push_back(std::move(file));
        } else if (reachable.contains(index)) {
            submission.unusable_files.push_back(flaw->second);
            // Nothing that lies beside it may be graded in place of the very file asked for.
            if (named == std::set{index} && !handed_in.problem) submission.problem = flaw->second;
        }
    }
    if (!submission.problem) submission.problem = problem_with(handed_in, submission);
    return submission;
}

std::string describe_other_files(const StudentFiles& handed_in) {
    for (const std::string& name : handed_in.others) {
        const std::string_view without_ending = std::string_view(name).substr(0, name.rfind('.'));
        if (!is_source_name(without_ending)) continue;
        return printable_line(
            fmt::format(" {} is not taken for C++, because its name ends in {}. Rename it to {}.",
                        name, name.substr(without_ending.size()), base_of(without_ending)));
    }
    if (handed_in.others.empty()) return {};
    return fmt::format(" Not C++: {}. If the code is there, save it as a .cpp file.",
                       listed(handed_in.others));
}

std::string no_source_message(const StudentFiles& handed_in) {
    std::vector<std::string> headers;
    for (const SourceFile& file : handed_in.files) headers.push_back(file.name);
    return "No C++ source file (.cpp, .cc, .cxx or .c++) was handed in." +
           (headers.empty() ? "" : " Headers alone make no program: " + listed(headers) + ".") +
           describe_other_files(handed_in);
}

std::string student_of(const FileNode& node) {
    const std::string_view stem = stem_of(node.name);
    return node.is_folder() || stem.empty() ? node.name : std::string(stem);
}

}  // namespace grader::intake
