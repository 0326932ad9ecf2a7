// The readers' messages list what they accept, so the schemas are held against those.
#include <nlohmann/json.hpp>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "engine/judge/group_kind.hpp"
#include "spec/assignment.hpp"
#include "spec/exercise_files.hpp"
#include "spec/testing.hpp"

namespace grader::authoring {
namespace {

struct SchemaPlace {
    std::string file;
    std::string pointer;  // Into the file's schema.
    std::string probe;    // A file with an unknown word at that place.
};

std::vector<std::string> reader_words(const SchemaPlace& place, std::string_view before,
                                      std::string_view after) {
    const std::string message = spec::error_from([&] {
        Exercise exercise;
        const auto root = spec::yaml::parse("format: 1\n" + place.probe, place.file);
        if (place.file == "exercise") {
            spec::read_settings(root, exercise);
        } else if (place.file == "cases") {
            spec::read_suite(root, exercise, judge::group_readers());
        } else {
            spec::read_assignment(root, "");
        }
    });
    EXPECT_THAT(message, testing::HasSubstr(std::string(before)));
    const std::string rest = message.substr(message.find(before) + before.size());
    return split_words(replace_all(rest.substr(0, rest.find(after)), ",", ""));
}

nlohmann::json schema_at(const SchemaPlace& place) {
    return nlohmann::json::parse(asset("authoring/" + place.file + ".schema.json"))
        .at(nlohmann::json::json_pointer(place.pointer));
}

TEST(Schemas, HaveTheKeysThatTheReadersTake) {
    const std::vector<SchemaPlace> maps = {
        {"exercise", "", "zzzzzz: 1"},
        {"exercise", "/properties/limits", "limits: {zzzzzz: 1}"},
        {"exercise", "/properties/compile", "compile: {zzzzzz: 1}"},
        {"exercise", "/definitions/comparison", "compare: {zzzzzz: 1}"},
        {"cases", "", "zzzzzz: 1"},
        {"cases", "/definitions/group", "groups: [{zzzzzz: 1}]"},
        {"cases", "/definitions/case", "groups: [{name: a, points: 1, cases: [{zzzzzz: 1}]}]"},
        {"cases", "/definitions/tests", "groups: [{name: a, points: 1, tests: {zzzzzz: 1}}]"},
        {"cases", "/definitions/memory", "groups: [{name: a, points: 1, memory: {zzzzzz: 1}}]"},
        {"cases", "/definitions/forbid", "groups: [{name: a, points: 1, forbid: {zzzzzz: 1}}]"},
        {"cases", "/definitions/warnings", "groups: [{name: a, points: 1, warnings: {zzzzzz: 1}}]"},
        {"cases", "/definitions/student_tests",
         "groups: [{name: a, points: 1, student_tests: {zzzzzz: 1}}]"},
        {"assignment", "", "zzzzzz: 1"},
        {"assignment", "/definitions/exercise", "exercises: [{zzzzzz: 1}]"},
        {"assignment", "/properties/late",
         "exercises: a\ndue: 2026-10-05T23:59Z\nlate: {zzzzzz: 1}"},
        {"assignment", "/definitions/override", "exercises: a\noverrides: {kim: {zzzzzz: 1}}"},
    };
    for (const SchemaPlace& place : maps) {
        const nlohmann::json schema = schema_at(place);
        std::vector<std::string> keys;
        for (const auto& entry : schema.at("properties").items()) keys.push_back(entry.key());
        EXPECT_THAT(keys, testing::UnorderedElementsAreArray(
                              reader_words(place, "The keys here are ", ".")))
            << place.probe;
        EXPECT_EQ(schema.at("additionalProperties"), false) << place.probe;
    }
}

TEST(Schemas, HaveTheChoicesThatTheReadersTake) {
    const std::vector<SchemaPlace> choices = {
        {"exercise", "/definitions/mode", "compare: zzzzzz"},
        {"exercise", "/properties/compile/properties/standard", "compile: {standard: zzzzzz}"},
        {"cases", "/properties/scope", "scope: zzzzzz"},
        {"cases", "/definitions/group/properties/scoring",
         "groups: [{name: a, points: 1, scoring: zzzzzz}]"},
        {"cases", "/definitions/framework",
         "groups: [{name: a, points: 1, student_tests: {source: a.cpp, framework: zzzzzz}}]"},
    };
    for (const SchemaPlace& place : choices) {
        EXPECT_EQ(schema_at(place).at("enum").get<std::vector<std::string>>(),
                  reader_words(place, "one of ", ", but"));
    }
    const SchemaPlace protocol{"exercise", "/definitions/comparison/properties/protocol"};
    EXPECT_EQ(schema_at(protocol).at("enum").get<std::vector<std::string>>(),
              enum_names(CheckerProtocol{}));
}

}  // namespace
}  // namespace grader::authoring
