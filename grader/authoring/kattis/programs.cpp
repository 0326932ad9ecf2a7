#include "authoring/kattis/programs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::authoring::importing {
namespace {

// What the format asks of each folder of submissions/. It counts running out of memory as a crash.
const std::map<std::string, std::string> verdicts_by_folder = {
    {"accepted", ""},
    {"wrong_answer", "WA"},
    {"time_limit_exceeded", "TLE"},
    {"run_time_error", "RE|MLE"},
    {"brute_force", "TLE|RE|MLE"},
    {"rejected", "WA|TLE|RE|MLE|OLE"},
    {"partially_accepted", "WA|TLE|RE|MLE|OLE"},
};

bool is_cpp(const std::string& file) {
    return is_source_name(file) || file.ends_with(".C");
}

// A program is a file or a folder.
std::vector<std::string> files_of_program(const Package& package, const std::string& name) {
    return package.has(name) ? std::vector{name} : package.files_in(name);
}

// A common header can write scores whether or not its user does, so the source must speak of them.
bool gives_scores(const std::string& source, const std::vector<std::string>& headers) {
    const auto names_score_file = [](const std::string& text) {
        return contains(text, "score.txt") || contains(text, "score_multiplier.txt");
    };
    return names_score_file(source) ||
           (contains(to_lower(source), "score") && std::ranges::any_of(headers, names_score_file));
}

std::optional<std::string> find_validator(const Package& package) {
    std::vector<std::string> files = package.files_in("output_validator");
    for (const std::string& file : package.files_in("output_validators")) files.push_back(file);
    if (files.empty() && !package.problem().custom_validator) return std::nullopt;
    if (files.empty()) {
        throw InputError(package.where("output_validators"), "the custom validator is missing",
                         "Add it, or remove `validation: custom` from problem.yaml.");
    }
    if (package.is_legacy() && !package.problem().custom_validator) {
        throw InputError(package.where(files.front()), "problem.yaml does not use this validator",
                         "Add `validation: custom` there, or remove the validator.");
    }
    const std::string remedy = "Give the package one validator: a C++ source file and its headers.";
    const std::set<std::string> harmless = {".md", ".txt", ""};
    std::vector<std::string> sources;
    for (const std::string& file : files) {
        if (base_name(file) == "build" || base_name(file) == "run")
            kattis::refuse(package.where(file), "a script builds or runs the validator", remedy);
        if (is_cpp(file)) {
            sources.push_back(file);
        } else if (!is_header_name(file) && !harmless.contains(fs::path(file).extension())) {
            kattis::refuse(package.where(file), "the output validator is not in C++", remedy);
        }
    }
    if (sources.size() == 1) return sources.front();
    kattis::refuse(package.where(sources.empty() ? files.front() : sources.back()),
                   fmt::format("the output validator has {} C++ sources", sources.size()), remedy);
}

}  // namespace

void refuse_foreign_code(const Package& package) {
    const bool own_folder = !package.files_in("include/cpp").empty();
    for (const std::string& file :
         package.files_in(own_folder ? "include/cpp" : "include/default")) {
        kattis::refuse(package.where(file), "this code is added to every submission",
                       "Write it as an exercise with `function`, or remove include/.");
    }
    for (const std::string& file : package.files_in("static_validator")) {
        kattis::refuse(package.where(file), "a static validator judges the source",
                       "Remove static_validator/ if the outputs alone may decide.");
    }
}

std::optional<std::string> import_checker(Package& package, const fs::path& testcase_folder) {
    std::optional<std::string> file = find_validator(package);
    if (!file) return std::nullopt;
    const std::string source = package.text(*file);
    write_file(testcase_folder / "checker.cpp", source);
    std::vector<std::string> headers;
    for (const std::string& other : package.children(fs::path(*file).parent_path())) {
        if (!is_header_name(other)) continue;
        write_file(testcase_folder / base_name(other), headers.emplace_back(package.text(other)));
    }
    if (package.problem().scoring && !package.is_legacy() && gives_scores(source, headers)) {
        kattis::refuse(package.where(*file), "the output validator gives scores",
                       "Here a case is either right or wrong.");
    }
    return file;
}

std::vector<Solution> read_solutions(Package& package) {
    std::vector<Solution> solutions;
    for (const auto& [folder, expected] : verdicts_by_folder) {
        for (const std::string& name : package.children("submissions/" + folder)) {
            const std::vector<std::string> files = files_of_program(package, name);
            if (std::ranges::none_of(files, is_cpp)) {
                package.leave_out(name, "it is not in C++");
            } else if (files.size() > 1) {
                package.leave_out(name, "it has several files");
            } else {
                const std::string own_name = fs::path(name).stem().native() + ".cpp";
                solutions.push_back({name, {own_name, package.text(files.front())}, expected});
            }
        }
    }
    return solutions;
}

void write_solutions(const std::vector<Solution>& solutions, const fs::path& reference_folder) {
    std::set<std::string> taken;
    for (const Solution& solution : solutions) {
        const std::string stem = fs::path(solution.source.name).stem();
        std::string text = solution.source.text;
        std::string name = "solution";
        if (!solution.expected.empty()) {
            name = "wrong/" + stem;
            text = fmt::format("// expect: {}\n{}", solution.expected, text);
        } else if (taken.contains(name)) {
            name = "accepted/" + stem;
        }
        write_file(reference_folder / (unique_name(name, taken) + ".cpp"), text);
    }
}

}  // namespace grader::authoring::importing
