#include "languages/cpp/build/staging.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

using std::filesystem::path;

constexpr std::string_view staging_root = "grader-src/";
constexpr std::string_view unit_prefix = "grader-unit";

std::string folder_of(std::string_view name) {
    return std::string(name.substr(0, name.rfind('/') + 1));
}

// "a/b/../c.h" becomes "a/c.h", as the compiler writes an #include that we led elsewhere.
std::string without_detours(std::string text) {
    for (std::size_t at = 0; (at = text.find("/../", at)) != std::string::npos;) {
        const std::size_t start = at == 0 ? 0 : text.find_last_of("/\n\"", at - 1) + 1;
        const std::size_t root = text.rfind(staging_root, start);
        const bool is_staged = root < start && text.find('\n', root) > at;
        if (is_staged) text.erase(start, at + 4 - start);
        at = is_staged ? start - 1 : at + 1;
    }
    return text;
}

// Then it makes no difference whether the library's headers are read before it or after.
bool ignores_the_library(std::string_view header) {
    int definitions = 0;  // One is its guard.
    for (const Token& token : tokenize(header)) {
        const std::vector<std::string> words =
            token.kind == TokenKind::directive ? words_of(token) : std::vector<std::string>();
        if (!words.empty() && (words[0] == "include" ||
                               (words[0] == "define" && (words.size() > 2 || ++definitions > 1)) ||
                               (words[0] == "pragma" && words.back() != "once")))
            return false;
        if (token.text == "std" || token.text == "NULL" || token.text == "FILE" ||
            token.text.ends_with("_t"))
            return false;
    }
    return true;
}

}  // namespace

std::string shown_log(std::string_view log) {
    return printable(
        replace_all(replace_all(log, provided_prefix, "provided/"), tests_prefix, "tests/"));
}

bool Unit::has_students_code() const {
    return std::ranges::count(files, Origin::student, &StagedFile::origin) > 0;
}

Unit Unit::edited(StagedFile header,
                  const std::function<std::string(const StagedFile&)>& edit) const {
    Unit unit = *this;
    for (StagedFile& file : unit.files) file.text = edit(file);
    if (unit == *this) return unit;
    unit.include_options.insert(unit.include_options.begin(), {"-include", header.path});
    unit.files.push_back(std::move(header));
    return unit;
}

Staging::Staging(std::vector<SourceFile> files, std::string_view prelude)
    : files_(std::move(files)), prelude_(prelude) {
    for (std::size_t file = 0; file < size(); ++file) resolved_.push_back(resolve(file));
}

std::size_t Staging::index_of(std::string_view name) const {
    return static_cast<std::size_t>(std::ranges::find(files_, name, &SourceFile::name) -
                                    files_.begin());
}

std::string Staging::stem_of(std::size_t file) const {
    return to_lower(path(files_[file].name).stem().native());
}

FileSet Staging::all() const {
    FileSet files;
    while (files.size() < size()) files.insert(files.size());
    return files;
}

FileSet Staging::sources_of(Origin wanted) const {
    return filtered(all(), [&](std::size_t file) {
        return origin(file) == wanted && is_source_name(files_[file].name);
    });
}

std::vector<std::string> Staging::names_of(const FileSet& files) const {
    std::vector<std::string> names;
    for (const std::size_t file : files) names.push_back(files_[file].name);
    return names;
}

FileSet Staging::without_copies(const FileSet& files) const {
    std::set<std::string_view> texts;
    return filtered(files,
                    [&](std::size_t file) { return texts.insert(files_[file].text).second; });
}

std::optional<std::size_t> Staging::meant_by(std::string_view written, std::size_t from) const {
    // "..\Lib\a.h" fits any path that ends in "/lib/a.h".
    std::string ending = "/" + to_lower(replace_all(written, "\\", "/"));
    ending.erase(0, ending.rfind("./") + 1);
    const path beside = (path(folder_of(files_[from].name)) / written).lexically_normal();
    const std::string base = folded_file_name(written);
    FileSet alike;
    FileSet in_that_folder;
    for (std::size_t file = 0; file < files_.size(); ++file) {
        const std::string& name = files_[file].name;
        if (origin(file) == Origin::tests && origin(from) != Origin::tests) continue;
        if (name == beside.native()) return file;
        if (file == from || folded_file_name(name) != base) continue;
        // "math.h" means the library's, and not a Math.h in some other folder.
        if (is_standard_header(std::string(written)) && !name.ends_with(written) &&
            folder_of(name) != folder_of(files_[from].name))
            continue;
        alike.insert(file);
        if (("/" + to_lower(name)).ends_with(ending)) in_that_folder.insert(file);
    }
    FileSet fitting = in_that_folder.empty() ? alike : in_that_folder;
    // No file of the student's stands in for one of the instructor's.
    prefer(fitting, [&](std::size_t file) { return origin(file) != Origin::student; });
    const FileSet best = without_copies(closest(fitting, from));
    return best.size() == 1 ? std::optional(*best.begin()) : std::nullopt;
}

Staging::Resolved Staging::resolve(std::size_t file) const {
    const std::string& text = files_[file].text;
    Resolved resolved;
    std::size_t copied = 0;
    for (const auto& [form, written] :
         files_.size() > 1 ? includes_in(text) : std::vector<Include>()) {
        if (form == Include::Form::macro) {
            resolved.includes.merge(filtered(all(), [&](std::size_t other) {
                return !is_source_name(files_[other].name) &&
                       (origin(other) != Origin::tests || origin(file) == Origin::tests);
            }));
            continue;
        }
        const std::optional<std::size_t> meant = meant_by(written, file);
        if (!meant) continue;
        const std::string& name = files_[*meant].name;
        resolved.includes.insert(*meant);
        // Found through a search folder, a file would need its exact name, and would draw no
        // warning.
        const bool is_asked_for =
            files_[*meant].is_named && !is_standard_header(std::string(written));
        const auto start = static_cast<std::size_t>(written.data() - text.data());
        if (form == Include::Form::quoted || is_asked_for) {
            const bool is_closed = start + written.size() < text.size();
            resolved.text += text.substr(copied, start - 1 - copied) + '"';
            resolved.text +=
                path("/" + name).lexically_relative("/" + folder_of(files_[file].name)).native() +
                '"';
            copied = start + written.size() + (is_closed ? 1 : 0);
        } else if (("/" + name).ends_with("/" + std::string(written))) {
            // After the system's, so that a student's math.h does not replace the library's. The
            // instructor's copy of a test framework does replace the system's.
            const bool is_last =
                origin_of(name) == Origin::student || is_standard_header(std::string(written));
            resolved.include_options.insert(
                fmt::format("{}{}{}", is_last ? "-idirafter" : "-I", staging_root,
                            name.substr(0, name.size() - written.size())));
        }
    }
    resolved.text += text.substr(copied);
    return resolved;
}

// A header that a file starts with brings its own first includes before anything else.
HeaderSet Staging::leading_includes_from(std::size_t file) const {
    constexpr int deepest = 3;
    HeaderSet headers;
    for (int depth = 0; depth < deepest; ++depth) {
        const Opening opening = opening_of(files_[file].text, depth > 0);
        for (const std::string& header : opening.headers) {
            const std::optional<std::size_t> own = meant_by(header, file);
            if (own && origin(*own) != Origin::student) return {};
            headers.insert(header);
        }
        const std::optional<std::size_t> next =
            opening.next_include.empty() ? std::nullopt : meant_by(opening.next_include, file);
        if (!next) break;
        if (depth == 0 && origin(*next) == Origin::provided &&
            ignores_the_library(files_[*next].text)) {
            headers.merge(opening_of(opening.rest, false).headers);
            break;
        }
        file = *next;
    }
    return reduced(headers);
}

Unit Staging::unit(std::size_t source, std::string_view appended) const {
    const auto staged = [&](std::size_t file) {
        return StagedFile{std::string(staging_root) + files_[file].name, resolved_[file].text,
                          origin(file)};
    };
    const auto is_students = [&](std::size_t file) { return origin(file) == Origin::student; };
    Unit unit{{staged(source)}};
    unit.files[0].text += appended;
    if (is_students(source))
        unit.files[0].path = fmt::format("{}{}{}{}.cpp", staging_root,
                                         folder_of(files_[source].name), unit_prefix, source + 1);
    FileSet seen = with_includes(source);
    FileSet included;
    const std::size_t prelude = index_of(std::string(provided_prefix) + prelude_);
    unit.has_prelude = prelude < size() && std::ranges::any_of(seen, is_students);
    if (unit.has_prelude) {
        seen.merge(with_includes(prelude));
        included.insert(prelude);
        unit.include_options = {"-include", staged(prelude).path};
    }
    std::set<std::string> options;
    for (const std::size_t file : seen) {
        included.merge(FileSet(resolved_[file].includes));
        options.merge(std::set(resolved_[file].include_options));
    }
    unit.include_options.insert(unit.include_options.end(), options.begin(), options.end());
    if (!is_students(source)) included.erase(source);
    for (const std::size_t file : included) unit.files.push_back(staged(file));
    unit.leading_includes = leading_includes_from(unit.has_prelude ? prelude : source);
    return unit;
}

Unit Staging::unit_of_text(std::string text) const {
    std::vector<SourceFile> files = files_;
    files.push_back({std::string(tests_prefix) + "grader-source.cpp", std::move(text)});
    return Staging(std::move(files), prelude_).unit(size());
}

std::string Staging::include_line(std::size_t file) const {
    return fmt::format("#include \"../{}\"\n", files_[file].name);
}

FileSet Staging::with_includes(FileSet files) const {
    FileSet found;
    while (!files.empty()) {
        const std::size_t next = files.extract(files.begin()).value();
        if (found.insert(next).second) files.merge(FileSet(resolved_[next].includes));
    }
    return found;
}

FileSet Staging::included_by(const FileSet& files) const {
    FileSet found;
    for (const std::size_t file : files)
        found.merge(
            filtered(with_includes(file), [&](std::size_t other) { return other != file; }));
    return found;
}

FileSet Staging::closest(const FileSet& files, std::size_t from) const {
    const std::vector<std::string> ours = split(folder_of(files_[from].name), '/');
    const auto nearness = [&](std::size_t file) {
        const std::vector<std::string> theirs = split(folder_of(files_[file].name), '/');
        const auto fork = std::ranges::mismatch(ours, theirs);
        return std::pair(fork.in1 - ours.begin(), fork.in2 - theirs.end());
    };
    if (files.empty()) return {};
    const auto best = nearness(std::ranges::max(files, {}, nearness));
    return filtered(files, [&](std::size_t file) { return nearness(file) == best; });
}

std::string Staging::with_real_names(std::string_view log) const {
    // In one pass: a real name may itself look like a staged one.
    const std::string staged = replace_all(without_detours(std::string(log)), staging_root, "");
    std::string text;
    std::size_t copied = 0;
    for (std::size_t at = 0;
         (at = staged.find(unit_prefix, std::max(at, copied))) != std::string::npos; ++at) {
        for (std::size_t file = 0; file < files_.size(); ++file) {
            for (const std::string& name :
                 {fmt::format("{}{}.cpp", unit_prefix, file + 1), object_name(file)}) {
                if (staged.compare(at, name.size(), name) != 0) continue;
                text += staged.substr(copied, at - copied);
                const std::string folder = folder_of(files_[file].name);
                if (text.ends_with(folder)) text.resize(text.size() - folder.size());
                text += printable_line(files_[file].name);
                copied = at + name.size();
            }
        }
    }
    return text + staged.substr(copied);
}

std::string object_name(std::size_t source) {
    return fmt::format("{}{}.o", unit_prefix, source + 1);
}

}  // namespace grader::cpp
