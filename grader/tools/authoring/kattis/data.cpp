#include "tools/authoring/kattis/data.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "tools/authoring/course_yaml.hpp"
#include "tools/authoring/kattis/scoring.hpp"

namespace grader::authoring::kattis {
namespace {

constexpr std::string_view data_prefix = "data/";

// `name` from `folder` on, as a name that cases.yaml allows.
std::string flat_name(std::string name, const std::string& folder, std::set<std::string>& taken) {
    if (name.starts_with(folder + "/")) name.erase(0, folder.size() + 1);
    const std::string flat = shorten(printable_line(replace_all(name, "/", "-")), 90);
    return unique_name(std::string(trim(flat)), taken);
}

// What every case has is written once, in exercise.yaml.
std::vector<std::string> take_common_args(std::vector<Group>& groups) {
    std::vector<std::string> common = groups.at(0).cases.at(0).checker_args;
    for (const Group& group : groups) {
        for (const Case& item : group.cases)
            common.erase(std::ranges::mismatch(common, item.checker_args).in1, common.end());
    }
    for (Group& group : groups) {
        for (Case& item : group.cases)
            item.checker_args.erase(item.checker_args.begin(),
                                    item.checker_args.begin() + std::ssize(common));
    }
    return common;
}

store::Json group_keys(const std::vector<Group>& groups) {
    std::set<std::string> group_names;
    std::map<std::string, std::string> renamed;
    store::Json list;
    for (const Group& group : groups) {
        renamed[group.name] = flat_name(group.name, "secret", group_names);
        store::Json keys = {{"name", renamed[group.name]},
                            {"points", store::JsonWriter::write(group.points)},
                            {"scoring", name_of(group.scoring)},
                            {"hidden", group.hidden},
                            {"out_of", store::JsonWriter::write(group.cases.at(0).out_of)}};
        for (const std::string& name : group.needs) keys["needs"].push_back(renamed.at(name));
        std::set<std::string> case_names;
        for (const Case& item : group.cases) {
            keys["cases"].push_back(
                {{"name", flat_name(item.name, group.name, case_names)},
                 {"input_file", std::get<fs::path>(std::get<TestData>(item.input)).native()},
                 {"expected_file", std::get<fs::path>(item.expected.value()).native()},
                 {"checker_args", unless_empty(item.checker_args)},
                 {"argv", unless_empty(item.command.arguments)}});
            for (const DataFile& file : item.command.files)
                keys["cases"].back()["files"][file.name] = file.path.native();
        }
        list.push_back(std::move(keys));
    }
    return {{"groups", std::move(list)}};
}

class DataImporter {
public:
    DataImporter(Package& package, bool has_checker, fs::path target)
        : package_(package), has_checker_(has_checker), target_(std::move(target)) {}

    DataFolder read_all() {
        DataFolder data = open_folder("data", {});
        for (const std::string top : {"data/sample", "data/secret"})
            add_folder(top, data.settings, data);
        if (data.folders.empty() || data.folders.back().name != "secret") {
            throw InputError(package_.where("data/secret"), "there are no secret cases",
                             "Add pairs of files such as 1.in and 1.ans.");
        }
        if (data.folders.size() == 1)
            package_.note("The package has no sample that can be run, so every case is hidden.");
        if (!cleaned_.empty()) {
            package_.note(
                fmt::format("A BOM, CRLF or a missing final newline was mended in {}: {}.",
                            counted(cleaned_.size(), "file"), listed(cleaned_)));
        }
        return data;
    }

    const Comparison& comparison() const { return comparison_; }

private:
    JudgingSettings settings_in(const std::string& name, const JudgingSettings& parent) {
        return read_settings(package_.has(name) ? package_.text(name) : "",
                             package_.where(name).file, package_.problem().is_legacy, parent);
    }

    DataFolder open_folder(const std::string& folder, const JudgingSettings& parent) {
        const std::string legacy = folder + "/testdata.yaml";  // Early drafts use this name too.
        const std::string current = folder + "/test_group.yaml";
        if (package_.has(current) && (package_.problem().is_legacy || package_.has(legacy))) {
            throw InputError(package_.where(current), "the package mixes versions of the format",
                             "Set `problem_format_version: 2025-09`, and keep no testdata.yaml.");
        }
        const std::string& file = package_.has(current) ? current : legacy;
        DataFolder opened{.name = folder.substr(std::min(folder.size(), data_prefix.size())),
                          .settings = settings_in(file, parent),
                          .has_settings_file = package_.has(file)};
        if (!opened.has_settings_file) opened.settings.where = package_.where(folder);
        return opened;
    }

    void add_folder(const std::string& name, const JudgingSettings& inherited, DataFolder& parent) {
        DataFolder folder = open_folder(name, inherited);
        std::set<std::string> stems;
        for (const std::string& child : package_.children(name)) {
            if (!package_.has(child) && child.ends_with(".files") && !package_.problem().is_legacy)
                continue;
            if (!package_.has(child)) {
                add_folder(child, folder.settings, folder);
            } else if (child.ends_with(".in") || child.ends_with(".ans")) {
                stems.insert(child.substr(0, child.rfind('.')));
            }
        }
        for (const std::string& stem : stems) folder.cases.push_back(read_case(stem, folder));
        if (!folder.cases.empty() || !folder.folders.empty()) {
            parent.folders.push_back(std::move(folder));
        } else if (folder.has_settings_file && name.starts_with("data/secret/")) {
            throw InputError(package_.where(name), "this group has no cases",
                             "Add its .in and .ans files, or remove the folder.");
        }
    }

    Case read_case(const std::string& stem, const DataFolder& folder) {
        const std::string own_file = stem + ".yaml";
        const bool has_own = !package_.problem().is_legacy && package_.has(own_file);
        if (has_own) package_.leave_out(own_file, "all but its arguments");
        const JudgingSettings settings =
            has_own ? settings_in(own_file, folder.settings) : folder.settings;
        ValidatorFlags flags = package_.problem().flags;
        flags.words = followed_by(flags.words, settings.flags.words);
        if (!settings.flags.words.empty()) flags.where = settings.flags.where;
        if (!has_checker_) use_default_validator(flags, stem);
        // An interactor seldom reads its answer file, and many packages leave it out.
        const bool needs_no_answer = package_.problem().interactive && !package_.has(stem + ".ans");
        if (needs_no_answer) write_file(target_ / (stem + ".ans"), "");
        Case item{
            .name = stem.substr(data_prefix.size()),
            .input = TestData(copy(stem + ".in")),
            .expected = TestData(needs_no_answer ? fs::path(stem + ".ans") : copy(stem + ".ans")),
            .command = {.arguments = settings.arguments},
            .checker_args = has_checker_ ? flags.words : std::vector<std::string>()};
        for (const std::string& file : package_.files_in(stem + ".files")) {
            write_file(target_ / file, package_.bytes(file));
            item.command.files.push_back({file.substr((stem + ".files/").size()), file});
        }
        for (const std::string& file : included_files(package_)) {
            const std::string name = name_when_included(file);
            if (default_language().owns(file) ||
                std::ranges::count(item.command.files, name, &DataFile::name) > 0)
                continue;
            if (!fs::exists(target_ / file)) write_file(target_ / file, package_.bytes(file));
            item.command.files.push_back({name, file});
        }
        return item;
    }

    void use_default_validator(const ValidatorFlags& flags, const std::string& stem) {
        const Comparison rule = default_comparison(flags);
        if (first_case_.empty()) {
            comparison_ = rule;
            first_case_ = stem;
        } else if (comparison_keys(rule) != comparison_keys(comparison_)) {
            refuse(flags.words.empty() ? package_.where(stem + ".in") : flags.where,
                   fmt::format("{} and {} have different validator flags", first_case_, stem),
                   "An exercise compares in one way. Give all cases the same flags.");
        }
    }

    // Programs and checkers get clean text, so the data must mean the same once it is clean.
    std::string cleaned_data(const std::string& file) {
        const std::string bytes = package_.bytes(file);
        std::string clean = clean_test_data(bytes);
        if (clean == bytes) return clean;
        const auto fail = [&](const std::string& what) {
            refuse(package_.where(file), what,
                   "Save the file as UTF-8, with LF line ends and a final newline.");
        };
        if (!is_utf8(bytes) || contains(bytes, {"\0", 1})) fail("this is not UTF-8 text");
        if (contains(replace_all(bytes, "\r\n", ""), "\r"))
            fail("a carriage return inside a line would become a line end");
        if (comparison().space_sensitive)
            fail("white space counts, and this file's line ends would change");
        cleaned_.push_back(file);
        return clean;
    }

    // Links to one file share one copy.
    fs::path copy(const std::string& file) {
        const auto known = package_.has(file) ? copies_.find(package_.origin(file)) : copies_.end();
        if (known != copies_.end()) {
            package_.mark_used(file);
            return known->second;
        }
        write_file(target_ / file, cleaned_data(file));
        return copies_[package_.origin(file)] = file;
    }

    Package& package_;
    bool has_checker_;
    fs::path target_;
    Comparison comparison_;  // Of the default validator.
    std::string first_case_;
    std::map<fs::path, fs::path> copies_;
    std::vector<std::string> cleaned_;
};

}  // namespace

Comparison import_data(Package& package, const std::optional<Validator>& validator,
                       const fs::path& testcase_folder) {
    DataImporter importer(package, validator.has_value(), testcase_folder);
    const DataFolder data = importer.read_all();
    const Problem& problem = package.problem();
    std::vector<Group> groups = groups_for(data, package, validator);
    Comparison rule = importer.comparison();
    if (validator) {
        rule = {.mode = problem.interactive ? CompareMode::interactive : CompareMode::checker,
                .protocol = CheckerProtocol::kattis,
                .checker_args = take_common_args(groups)};
        rule.needs_score = problem.validator_scores;
        rule.checker_time = problem.validation_time.value_or(rule.checker_time);
        rule.checker_memory = problem.validation_memory.value_or(rule.checker_memory);
    }
    write_file(testcase_folder / "cases.yaml", yaml_file(group_keys(groups)));
    return rule;
}

}  // namespace grader::authoring::kattis
