#include "tools/authoring/kattis/programs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::authoring::kattis {
namespace {

// What the format asks of each folder of submissions/. It counts running out of memory as a crash.
// problemtools lets a flood of output run into the time limit, where we stop it sooner.
const std::map<std::string, std::string> verdicts_by_folder = {
    {"accepted", ""},
    {"wrong_answer", "WA"},
    {"time_limit_exceeded", "TLE|OLE"},
    {"run_time_error", "RE|MLE"},
    {"brute_force", "TLE|RE|MLE|OLE"},
    {"rejected", "WA|TLE|RE|MLE|OLE"},
    {"partially_accepted", "WA|TLE|RE|MLE|OLE"},
};

// Null unless it is a source. The format has two endings that our languages lack.
const Language* language_of_source(const std::string& file) {
    const std::string name = file.ends_with(".C")     ? file + "pp"
                             : file.ends_with(".py3") ? "a.py"
                                                      : file;
    return is_source_name(name) ? language_of(name) : nullptr;
}

// The format's own validate.h names score.txt, in a function that most validators never call.
bool seems_to_score(const std::string& source, const std::vector<std::string>& headers) {
    const auto names_score_file = [](const std::string& text) {
        return contains(text, "score.txt") || contains(text, "score_multiplier");
    };
    return names_score_file(source) ||
           (contains(to_lower(source), "score(") && std::ranges::any_of(headers, names_score_file));
}

std::optional<std::string> find_validator(const Package& package) {
    std::vector<std::string> files = package.files_in("output_validator");
    for (const std::string& file : package.files_in("output_validators")) files.push_back(file);
    if (files.empty() && !package.problem().custom_validator && !package.problem().interactive)
        return std::nullopt;
    if (files.empty()) {
        throw InputError(package.where("output_validators"), "the custom validator is missing",
                         package.problem().interactive
                             ? "An interactive task needs one."
                             : "Add it, or remove `validation: custom` from problem.yaml.");
    }
    if (package.problem().is_legacy && !package.problem().custom_validator) {
        throw InputError(package.where(files.front()), "problem.yaml does not use this validator",
                         "Add `validation: custom` there, or remove the validator.");
    }
    const std::string remedy = "Give the package one validator: one source file, with any headers.";
    const std::vector<std::string> other_languages =
        split_words(".c .cs .go .hs .java .js .kt .ml .php .pl .py2 .rb .rs .scala .sh .ctd .viva");
    std::vector<std::string> sources;
    for (const std::string& file : files) {
        if (base_name(file) == "build" || base_name(file) == "run")
            refuse(package.where(file), "a script builds or runs the validator", remedy);
        if (language_of_source(file) != nullptr) {
            sources.push_back(file);
        } else if (std::ranges::count(other_languages, fs::path(file).extension().native()) > 0) {
            refuse(package.where(file),
                   "the output validator is not in " + english(titles_of(all_languages())), remedy);
        }
    }
    if (sources.size() == 1) return sources.front();
    refuse(package.where(sources.empty() ? files.front() : sources.back()),
           fmt::format("the output validator has {} sources", sources.size()), remedy);
}

}  // namespace

std::vector<std::string> included_files(const Package& package) {
    const std::vector<std::string> own = package.files_in("include/" + default_language().id);
    return own.empty() ? package.files_in("include/default") : own;
}

std::string name_when_included(const std::string& file) {
    return file.substr(file.find('/', std::string_view("include/").size()) + 1);
}

void import_included_code(Package& package, const fs::path& exercise_folder) {
    for (const std::string& file : included_files(package)) {
        if (default_language().owns(file))
            write_file(exercise_folder / "provided" / name_when_included(file), package.text(file));
    }
    for (const std::string& file : package.files_in("static_validator")) {
        refuse(package.where(file), "a static validator judges the source",
               "Remove static_validator/ if the outputs alone may decide.");
    }
}

std::optional<Validator> import_validator(Package& package, const fs::path& testcase_folder) {
    std::optional<std::string> file = find_validator(package);
    if (!file) return std::nullopt;
    const std::string source = package.text(*file);
    const Problem& problem = package.problem();
    fs::path copy = testcase_folder / (problem.interactive ? "interactor" : "checker");
    copy += language_of_source(*file)->sources[0];
    if (source.starts_with("#!") && contains(split_lines(source)[0], "python2"))
        refuse(package.where(*file), "the output validator is in Python 2",
               "Convert it to Python 3.");
    write_file(copy, source);
    std::vector<std::string> headers;
    for (const std::string& other : package.children(fs::path(*file).parent_path())) {
        if (!is_header_name(other)) continue;
        write_file(testcase_folder / base_name(other), headers.emplace_back(package.text(other)));
    }
    if (problem.validator_scores && !problem.scoring)
        refuse(package.where("problem.yaml"),
               "the output validator gives scores in a pass-fail task", "Add `type: scoring`.");
    return Validator{*file, copy, seems_to_score(source, headers)};
}

std::vector<Solution> read_solutions(Package& package, bool accepted) {
    const Language& language = default_language();
    std::vector<Solution> solutions;
    for (const auto& [folder, expected] : verdicts_by_folder) {
        if (expected.empty() != accepted) continue;
        for (const std::string& name : package.children("submissions/" + folder)) {
            const std::vector files =
                package.has(name) ? std::vector{name} : package.files_in(name);
            if (std::ranges::count(files, &language, language_of_source) == 0) {
                package.leave_out(name, "it is not in " + language.title);
            } else if (files.size() > 1) {
                package.leave_out(name, "it has several files");
            } else {
                const std::string own_name = fs::path(name).stem().native() + language.sources[0];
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
            text = fmt::format("{} expect: {} somewhere\n{}", default_language().comment,
                               solution.expected, text);
        } else if (taken.contains(name)) {
            name = "accepted/" + stem;
        }
        write_file(reference_folder / (unique_name(name, taken) + default_language().sources[0]),
                   text);
    }
}

}  // namespace grader::authoring::kattis
