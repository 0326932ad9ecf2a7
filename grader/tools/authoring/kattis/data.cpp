#include "tools/authoring/kattis/data.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "spec/exercise_files.hpp"
#include "spec/group_reader.hpp"
#include "store/json.hpp"
#include "tools/authoring/kattis/scoring.hpp"

namespace grader::authoring::importing {
namespace {

constexpr std::string_view data_prefix = "data/";

// `name` from `folder` on, as a name that cases.yaml allows.
std::string flat_name(std::string name, const std::string& folder, std::set<std::string>& taken) {
    if (name.starts_with(folder + "/")) name.erase(0, folder.size() + 1);
    const std::string flat = shorten(printable_line(replace_all(name, "/", "-")), 90);
    return unique_name(std::string(trim(flat)), taken);
}

void put_case(YAML::Emitter& out, const std::string& name, const Case& item) {
    out << YAML::Flow << YAML::BeginMap;
    put_text(out, "name", name);
    put_text(out, "input_file", std::get<fs::path>(std::get<TestData>(item.input)));
    put_text(out, "expected_file", std::get<fs::path>(item.expected.value()));
    put_texts(out, "checker_args", item.checker_args);
    put_texts(out, "argv", item.command.arguments);
    if (!item.command.files.empty()) {
        out << "files" << YAML::BeginMap;
        for (const DataFile& file : item.command.files)
            put_text(out << YAML::DoubleQuoted, file.name, file.path);
        out << YAML::EndMap;
    }
    out << YAML::EndMap;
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

void put_groups(YAML::Emitter& out, const std::vector<Group>& groups) {
    std::set<std::string> group_names;
    std::map<std::string, std::string> renamed;
    out << "groups" << YAML::BeginSeq;
    for (const Group& group : groups) {
        renamed[group.name] = flat_name(group.name, "secret", group_names);
        out << YAML::BeginMap;
        put_text(out, "name", renamed[group.name]);
        out << "points" << to_string(group.points) << "scoring" << name_of(group.scoring);
        if (group.hidden) out << "hidden" << true;
        std::vector<std::string> needs;
        for (const std::string& name : group.needs) needs.push_back(renamed.at(name));
        put_texts(out, "needs", needs);
        if (const std::optional<double> out_of = group.cases.at(0).out_of)
            out << "out_of" << fmt::to_string(*out_of);
        out << "cases" << YAML::BeginSeq;
        std::set<std::string> case_names;
        for (const Case& item : group.cases)
            put_case(out, flat_name(item.name, group.name, case_names), item);
        out << YAML::EndSeq << YAML::EndMap;
    }
    out << YAML::EndSeq;
}

std::string as_written(const Comparison& rule) {
    return yaml_file([&](YAML::Emitter& out) { put_comparison(out, rule); });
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
        return data;
    }

    const Comparison& comparison() const { return comparison_; }
    const std::vector<std::string>& cleaned() const { return cleaned_; }

private:
    kattis::JudgingSettings read_settings(const std::string& name,
                                          const kattis::JudgingSettings& parent) {
        return kattis::read_settings(package_.has(name) ? package_.text(name) : "",
                                     package_.where(name).file, package_.problem().version, parent);
    }

    DataFolder open_folder(const std::string& folder, const kattis::JudgingSettings& parent) {
        const std::string legacy = folder + "/testdata.yaml";  // Early drafts use this name too.
        const std::string current = folder + "/test_group.yaml";
        if (package_.has(current) && (package_.is_legacy() || package_.has(legacy))) {
            throw InputError(package_.where(current), "the package mixes versions of the format",
                             "Set `problem_format_version: 2025-09`, and keep no testdata.yaml.");
        }
        const std::string& file = package_.has(current) ? current : legacy;
        DataFolder opened{.name = folder.substr(std::min(folder.size(), data_prefix.size())),
                          .settings = read_settings(file, parent),
                          .has_settings_file = package_.has(file)};
        if (!opened.has_settings_file) opened.settings.where = package_.where(folder);
        return opened;
    }

    void add_folder(const std::string& name, const kattis::JudgingSettings& inherited,
                    DataFolder& parent) {
        DataFolder folder = open_folder(name, inherited);
        std::set<std::string> stems;
        for (const std::string& child : package_.children(name)) {
            if (!package_.has(child) && child.ends_with(".files") && !package_.is_legacy())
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
        if (++cases_ > spec::most_cases) {
            throw InputError(package_.where("data"),
                             fmt::format("there are more than {} cases", spec::most_cases),
                             "Remove some.");
        }
        const std::string own_file = stem + ".yaml";
        const bool has_own = !package_.is_legacy() && package_.has(own_file);
        if (has_own) package_.leave_out(own_file, "all but its arguments");
        const kattis::JudgingSettings settings =
            has_own ? read_settings(own_file, folder.settings) : folder.settings;
        kattis::Flags flags = package_.problem().flags;
        flags.words.insert(flags.words.end(), settings.flags.words.begin(),
                           settings.flags.words.end());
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

    void use_default_validator(const kattis::Flags& flags, const std::string& stem) {
        const Comparison rule = kattis::default_comparison(flags);
        if (first_case_.empty()) {
            comparison_ = rule;
            first_case_ = stem;
        } else if (as_written(rule) != as_written(comparison_)) {
            kattis::refuse(
                flags.words.empty() ? package_.where(stem + ".in") : flags.where,
                fmt::format("{} and {} have different validator flags", first_case_, stem),
                "An exercise compares in one way. Give all cases the same flags.");
        }
    }

    // Programs and checkers get clean text, so the data must mean the same once it is clean.
    std::string cleaned_data(const std::string& file) {
        const std::string bytes = package_.bytes(file);
        std::string clean = clean_test_data(bytes);
        if (clean == bytes) return clean;
        const auto refuse = [&](const std::string& what) {
            kattis::refuse(package_.where(file), what,
                           "Save the file as UTF-8, with LF line ends and a final newline.");
        };
        if (!is_utf8(bytes) || contains(bytes, {"\0", 1})) refuse("this is not UTF-8 text");
        if (contains(replace_all(bytes, "\r\n", ""), "\r"))
            refuse("a carriage return inside a line would become a line end");
        if (comparison().space_sensitive)
            refuse("white space counts, and this file's line ends would change");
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
    std::size_t cases_ = 0;
    std::map<fs::path, fs::path> copies_;
    std::vector<std::string> cleaned_;
};

}  // namespace

Comparison import_data(Package& package, const std::optional<Validator>& validator,
                       const fs::path& testcase_folder, std::vector<std::string>& notes) {
    DataImporter importer(package, validator.has_value(), testcase_folder);
    const DataFolder data = importer.read_all();
    const kattis::Problem& problem = package.problem();
    std::vector<Group> groups = groups_for(data, problem, validator, notes);
    Comparison rule = importer.comparison();
    if (validator) {
        rule = {.mode = problem.interactive ? CompareMode::interactive : CompareMode::checker,
                .protocol = CheckerProtocol::kattis,
                .checker_args = take_common_args(groups)};
        rule.needs_score = problem.validator_scores;
        rule.checker_time = problem.validation_time.value_or(rule.checker_time);
        rule.checker_memory = problem.validation_memory.value_or(rule.checker_memory);
    }
    write_file(testcase_folder / "cases.yaml",
               yaml_file([&](YAML::Emitter& out) { put_groups(out, groups); }));
    if (data.folders.size() == 1)
        notes.emplace_back("The package has no sample that can be run, so every case is hidden.");
    if (!importer.cleaned().empty()) {
        notes.push_back(fmt::format("A BOM, CRLF or a missing final newline was mended in {}: {}.",
                                    counted(importer.cleaned().size(), "file"),
                                    shorten(join(importer.cleaned(), ", "), 200)));
    }
    return rule;
}

}  // namespace grader::authoring::importing
