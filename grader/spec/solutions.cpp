#include "spec/solutions.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "model/submission.hpp"
#include "spec/exercise_files.hpp"

namespace grader::spec {
namespace {

fs::path source_called(const fs::path& stem, const Languages& languages) {
    for (const Language* language : languages) {
        if (fs::path source = stem.native() + language->sources[0]; is_file(source)) return source;
    }
    return stem.native() + languages[0]->sources[0];
}

fs::path first_form_of(const fs::path& stem, const Exercise& exercise, const Languages& languages) {
    fs::path source = source_called(stem, languages);
    if (is_file(source) && languages[0]->owns(source.native())) return source;
    if (is_folder(stem)) return stem;
    for (const std::string& ending : languages[0]->headers) {
        if (!exercise.submit.empty() && is_file(stem.native() + ending))
            return stem.native() + ending;
    }
    return source;
}

// NAME.cpp and NAME.h stand for the first source and the first header that are asked for.
std::vector<SourceFile> read_lone_files(const Exercise& exercise, const fs::path& path) {
    std::vector<SourceFile> files;
    const bool is_reference = path.parent_path() == exercise.reference_folder;
    for (const fs::path& other : list_folder(path.parent_path())) {
        if (!is_file(other) || !language_at(path).owns(other.native()) ||
            (other.stem() != path.stem() && !is_reference))
            continue;
        std::string name = other.filename();
        const auto asked = std::ranges::find(exercise.submit, is_source_name(name), is_source_name);
        if (other.stem() == path.stem() && asked != exercise.submit.end()) name = *asked;
        files.push_back({name, clean_text(read_file(other), exercise.encoding)});
    }
    return files;
}

}  // namespace

bool has_file(const std::vector<SourceFile>& files, const std::string& name) {
    return std::ranges::any_of(files, [&](const SourceFile& file) {
        return folded_file_name(file.name) == folded_file_name(name);
    });
}

std::vector<SourceFile> read_files_in(const fs::path& folder, const std::string& encoding,
                                      const std::function<bool(const fs::path&)>& is_wanted) {
    std::vector<SourceFile> files;
    for (const fs::path& entry : list_folder(folder)) {
        if (!is_wanted(entry)) continue;
        const std::string name = entry.filename();
        if (is_file(entry))
            files.push_back({name, language_of(name) != nullptr
                                       ? clean_text(read_file(entry), encoding)
                                       : read_file(entry)});
        if (!fs::is_directory(fs::symlink_status(entry))) continue;
        for (SourceFile& file : read_files_in(entry, encoding, is_wanted))
            files.push_back({name + "/" + file.name, std::move(file.text)});
    }
    return files;
}

std::vector<SourceFile> read_code_in(const fs::path& folder, const std::string& encoding,
                                     const Languages& languages) {
    if (!languages.empty()) {
        return read_files_in(folder, encoding, [&](const fs::path& entry) {
            return !entry.filename().native().starts_with('.') &&
                   (is_folder(entry) || language_of(entry.native(), languages) != nullptr);
        });
    }
    for (const Language* language : all_languages()) {
        if (auto files = read_code_in(folder, encoding, {language}); !files.empty()) return files;
    }
    return {};
}

std::vector<SourceFile> read_with_headers(const fs::path& source, const std::string& encoding) {
    std::vector<SourceFile> files = {{source.filename(), clean_text(read_file(source), encoding)}};
    for (const fs::path& other : list_folder(source.parent_path())) {
        if (language_at(source).is_header(other.native()))
            files.push_back({other.filename(), clean_text(read_file(other), encoding)});
    }
    return files;
}

const Language& language_at(const fs::path& path) {
    return *languages_of(is_folder(path) ? read_code_in(path, {})
                                         : std::vector<SourceFile>{{path}})[0];
}

Languages solution_languages(const Exercise& exercise) {
    Languages languages = exercise.languages;
    const fs::path reference = reference_path(exercise);
    if (fs::exists(reference) && std::ranges::count(languages, &language_at(reference)) == 0)
        languages.push_back(&language_at(reference));
    return languages;
}

Exercise in_language(Exercise exercise, const Language& language) {
    exercise.language = &language;
    if (const auto own = exercise.limits_by_language.find(language.id);
        own != exercise.limits_by_language.end())
        exercise.limits = own->second;
    return exercise;
}

fs::path tool_path(const Exercise& exercise, const std::string& name) {
    Languages languages = exercise.languages;
    languages.insert(languages.begin(), &default_language());
    return source_called(exercise.testcase_folder / name, languages);
}

bool has_checker(const Exercise& exercise) {
    const Comparison& rule = exercise.comparison;
    return rule.mode == CompareMode::checker ||
           (rule.is_interactive() && rule.protocol == CheckerProtocol::testlib &&
            is_file(judge_path(exercise, rule.protocol, "checker")));
}

fs::path judge_path(const Exercise& exercise, CheckerProtocol protocol, const std::string& name) {
    if (protocol == CheckerProtocol::grader) return tool_path(exercise, name);
    return source_called(exercise.testcase_folder / name, protocol == CheckerProtocol::kattis
                                                              ? all_languages()
                                                              : Languages{&default_language()});
}

fs::path reference_path(const Exercise& exercise) {
    return first_form_of(exercise.reference_folder / "solution", exercise, all_languages());
}

fs::path starter_path(const Exercise& exercise) {
    return first_form_of(exercise.exercise_folder / "starter", exercise, exercise.languages);
}

std::vector<fs::path> solutions_in(const Exercise& exercise, const std::string& folder) {
    std::vector<fs::path> paths = list_folder(exercise.reference_folder / folder);
    const Languages languages = solution_languages(exercise);
    std::erase_if(paths, [&](const fs::path& path) {
        if (is_folder(path))
            return path.filename().native().starts_with('.') ||
                   read_code_in(path, exercise.encoding, languages).empty();
        const Language* language = language_of(path.native(), languages);
        if (language == nullptr) return true;
        const bool stands_alone = !exercise.submit.empty() && is_header_name(path.native()) &&
                                  !is_file(fs::path(path).replace_extension(language->sources[0]));
        return !is_source_name(path.native()) && !stands_alone;
    });
    return paths;
}

std::vector<std::string> asked_files(const Exercise& exercise) {
    std::vector<std::string> names = exercise.submit;
    for (const Group& group : exercise.suite.groups) {
        if (!group.student_file.empty() && std::ranges::count(names, group.student_file) == 0)
            names.push_back(group.student_file);
    }
    return names;
}

std::vector<SourceFile> read_solution(const Exercise& exercise, const fs::path& path) {
    std::vector<SourceFile> files = is_folder(path) ? read_code_in(path, exercise.encoding)
                                    : exercise.submit.empty()
                                        ? read_with_headers(path, exercise.encoding)
                                        : read_lone_files(exercise, path);
    const std::vector<std::string> asked = asked_files(exercise);
    const fs::path reference = reference_path(exercise);
    if (!asked.empty() && path != reference && path != starter_path(exercise) &&
        fs::exists(reference)) {
        for (SourceFile& file : read_solution(exercise, reference)) {
            if (!has_file(files, file.name) && (file.is_named || is_header_name(file.name)))
                files.push_back(std::move(file));
        }
    }
    for (SourceFile& file : files) {
        file.is_named =
            std::ranges::count(asked, folded_file_name(file.name), folded_file_name) > 0;
    }
    return files;
}

}  // namespace grader::spec
