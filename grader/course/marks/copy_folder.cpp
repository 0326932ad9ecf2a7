#include "course/marks/copy_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "course/marks/marking_log.hpp"
#include "store/json.hpp"

namespace grader::store {

void fields(auto& io, Same<marks::Marking::Work> auto& work) {
    io("student", work.student);
    io("hash", work.hash);
}

void fields(auto& io, Same<marks::Marking> auto& marking) {
    format_field(io);
    io("title", marking.title);
    io("file", marking.file);
    io("exercises", marking.exercises);
    io("work", marking.work);
}

}  // namespace grader::store

namespace grader::marks {
namespace {

constexpr const char* about_file = "about.json";

/// Where the whole and readable lines of `log` end. Those before `known` are taken to be so.
std::size_t sound_end(std::string_view log, std::size_t known) {
    const std::size_t start = log.substr(0, known).rfind('\n') + 1;
    try {
        return start + MarkingLog(log.substr(start), "").sound_length();
    } catch (const InputError&) {  // Whoever reads the log names the line.
        return start;
    }
}

}  // namespace

Marking marking_in(const fs::path& folder) {
    try {
        return store::read_graded_file<Marking>(folder / about_file);
    } catch (const InputError&) {
        return {};
    }
}

std::optional<Marking> marking_in(const fs::path& folder, const Marking& like) {
    Marking marking = marking_in(folder);
    if (std::ranges::find_first_of(marking.exercises, like.exercises) == marking.exercises.end())
        return std::nullopt;
    return marking;
}

std::vector<std::string> students_in_both(const Marking& then, const Marking& now,
                                          bool same_files) {
    std::vector<std::string> students;
    for (const auto& [student, hash] : now.work) {
        const auto found =
            std::ranges::lower_bound(then.work, student, {}, &Marking::Work::student);
        if (found != then.work.end() && found->student == student &&
            (found->hash == hash) == same_files)
            students.push_back(student);
    }
    return students;
}

Versions::Versions(fs::path folder, std::string prefix, std::string ending)
    : folder_(std::move(folder)), prefix_(std::move(prefix)), ending_(std::move(ending)) {
    for (const fs::path& file : list_folder(folder_)) {
        const std::string stem = file.stem();
        if (!stem.starts_with(prefix_)) continue;
        const std::int64_t number = parse_integer(stem.substr(prefix_.size())).value_or(0);
        if (number > 0 && file == numbered(number)) files_[number] = file;
    }
}

fs::path Versions::numbered(std::int64_t number) const {
    return folder_ / fmt::format("{}{}{}", prefix_, number, ending_);
}

void append_to(const fs::path& file, std::string_view bytes) {
    const Descriptor opened(open(file.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
    if (!opened) throw_errno("write " + file.string());
    opened.write_all(bytes, file);
}

std::optional<fs::path> copy_into(const fs::path& folder, const Marking& marking,
                                  const std::string& marks_file, const std::string& log) {
    write_if_changed(folder / about_file, store::dump(store::JsonWriter::write(marking)));
    const Versions marks = Versions::of_marks(folder);
    if (!marks_file.empty() && !holds_bytes(marks.latest(), marks_file))
        write_atomically(marks.next(), marks_file);

    const Versions logs = Versions::of_log(folder);
    const std::string copy = logs.read();
    if (copy.starts_with(log)) return std::nullopt;
    const std::size_t known = log.starts_with(copy) ? copy.size() : 0;
    const std::size_t end = sound_end(log, known);
    if (end <= known) return std::nullopt;
    append_to(known == copy.size() ? logs.latest() : logs.next(), log.substr(known, end - known));
    return known == copy.size() ? std::nullopt : std::optional(logs.latest());
}

}  // namespace grader::marks
