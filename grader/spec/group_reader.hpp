// How each kind of group reads its own keys from cases.yaml, and the values that kinds share.
#pragma once

#include <map>
#include <set>

#include "model/exercise.hpp"
#include "spec/yaml/yaml.hpp"

namespace grader::spec {

/// What the groups of one suite have used so far.
struct SuiteTally {
    std::size_t cases = 0;
    Bytes answer_text;
    std::set<std::pair<std::string, std::string>> draws;  // Kinds of input, with case names.
};

struct GroupSource {
    const yaml::Value& value;    // Of the kind's key.
    const yaml::Fields& fields;  // The whole group.
    const Exercise& exercise;    // With its settings, but without its suite.
    const Suite& earlier;        // The groups above this one.
    SuiteTally& tally;
};

struct GroupReader {
    std::string key;  // The one that makes a group of this kind.
    CaseStyle style;
    /// Fills in the group's cases and settings. Mistakes throw InputError.
    void (*read)(const GroupSource& source, Group& group);
    std::vector<std::string> more_keys;  // Those that only this kind may have beside it.
    const Language* language = nullptr;  // If it is for that one alone.
};
using GroupReaders = std::vector<GroupReader>;

GroupReader case_list_reader();

/// A list of ids.
Languages read_languages(const yaml::Value& node);

/// Of a group or a case.
std::string read_name(const yaml::Value& node);

/// A readable file in the exercise's folder of test cases.
std::filesystem::path read_suite_file(const yaml::Value& node, const Exercise& exercise);

/// A list, or one text with spaces between the words.
std::vector<std::string> read_command_words(const yaml::Value& node);
/// The same, for the compiler.
std::vector<std::string> read_flags(const yaml::Value& node);

/// The relative name of a source or header, in a language that has harnesses.
std::string read_code_name(const yaml::Value& node);

/// A source in the folder of test cases, named from there.
std::string read_suite_source(const yaml::Value& node, const Exercise& exercise);

/// A map from names in a program's working folder to files or folders of the suite, or a list of
/// those that keep their names.
std::vector<DataFile> read_data_files(const yaml::Value& node, const Exercise& exercise);

/// The names used so far, each with its line.
class UniqueNames {
public:
    explicit UniqueNames(std::string noun) : noun_(std::move(noun)) {}

    void claim(const std::string& name, const yaml::Value& node);

private:
    std::string noun_;
    std::map<std::string, int> lines_;
};

}  // namespace grader::spec
