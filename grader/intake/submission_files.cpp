#include "intake/submission_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::intake {
namespace {

constexpr int deepest_folder = 16;

class SourceCollector {
public:
    /// Stops at the first obstacle.
    void visit(const fs::path& path, const std::string& name, int depth) {
        if (submission.obstacle) return;
        const fs::file_status status = fs::symlink_status(path);
        if (fs::is_directory(status)) {
            visit_folder(path, name, depth);
        } else if (!is_source_name(name) && !is_header_name(name)) {
            return;
        } else if (!fs::is_regular_file(status)) {
            refuse(Reason::unreadable, name +
                                           " is a link or a special file, which is never followed. "
                                           "Hand in the file itself.");
        } else {
            add(open_file(path), name);
        }
    }

    Submission submission;

private:
    void visit_folder(const fs::path& path, const std::string& name, int depth) {
        if (depth > deepest_folder) {
            return refuse(Reason::unreadable,
                          fmt::format("Folders are nested more than {} deep.", deepest_folder));
        }
        std::ignore = fs::directory_iterator(path);  // Throws if it cannot be listed.
        for (const fs::path& entry : list_folder(path)) {
            const std::string part = to_nfc(decode_text(entry.filename().native()));
            if (!is_litter(part))
                visit(entry, depth == 0 ? part : fmt::format("{}/{}", name, part), depth + 1);
        }
    }

    void add(const Descriptor& file, const std::string& name) {
        const Bytes size = file.size();
        total_ = total_ + size;
        if (size > largest_source) {
            return refuse({}, fmt::format("{} is too large: {}, where a source file may be {}.",
                                          name, to_string(size), to_string(largest_source)));
        }
        if (total_ > largest_submission || submission.files.size() == most_sources) {
            return refuse(
                {}, fmt::format(
                        "The submission is too large: it may hold {} source files and {} in all.",
                        most_sources, to_string(largest_submission)));
        }
        std::string text = clean_text(file.read_at(0, size));
        // DOS editors end a file with Ctrl-Z, and some pad it with zero bytes.
        const std::size_t length = text.find_last_not_of(std::string_view("\x1a\0", 2)) + 1;
        if (length > 0) text.resize(length);
        if (text.find('\0') != std::string::npos || text.starts_with("%PDF-")) {
            return refuse({}, name +
                                  " is a binary file, not C++ source. Hand in the text that you "
                                  "wrote, not a program or a document.");
        }
        submission.files.push_back({name, std::move(text)});
    }

    void refuse(std::optional<Reason> reason, const std::string& message) {
        submission.obstacle = {reason, printable_line(message)};
    }

    Bytes total_;
};

std::optional<Obstacle> lack_of_code(const std::vector<SourceFile>& files) {
    std::vector<std::string> empty;
    for (const SourceFile& file : files) {
        if (!is_source_name(file.name)) continue;
        if (!trim(file.text).empty()) return std::nullopt;
        empty.push_back(printable_line(file.name));
    }
    if (empty.empty()) {
        return Obstacle{Reason::not_submitted,
                        "No C++ source file (.cpp, .cc, .cxx or .c++) was handed in."};
    }
    return Obstacle{{},
                    fmt::format("{} is empty. Was it saved before it was handed in?", empty[0])};
}

}  // namespace

bool is_litter(const std::string& name) {
    return name.starts_with('.') || name == "__MACOSX" || name == "CMakeFiles" ||
           name.starts_with("cmake-build-");
}

Submission read_submission(const fs::path& path, const std::string& student) {
    SourceCollector collector;
    Submission& submission = collector.submission;
    submission.student = submission.name = student;
    try {
        collector.visit(path, to_nfc(decode_text(path.filename().native())), 0);
    } catch (const std::runtime_error& error) {
        submission.obstacle = {Reason::unreadable, printable_line(error.what())};
    }
    std::ranges::sort(submission.files, {}, &SourceFile::name);
    if (!submission.obstacle) submission.obstacle = lack_of_code(submission.files);
    return submission;
}

}  // namespace grader::intake
