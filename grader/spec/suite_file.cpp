// cases.yaml, as far as every kind of group is alike.
#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "spec/exercise_files.hpp"

namespace grader::spec {
namespace {

// A group with no kind's key is told that it lacks that of the first.
const GroupReader& reader_for(const yaml::Fields& fields, const GroupReaders& readers) {
    std::vector<std::string> keys;
    for (const GroupReader& reader : readers) keys.push_back(reader.key);
    const auto found = std::ranges::find(readers, fields.at_most_one_of(keys), &GroupReader::key);
    const GroupReader& chosen = found == readers.end() ? readers.front() : *found;
    for (const GroupReader& other : readers) {
        if (&other != &chosen)
            fields.forbid(join(other.more_keys, " "),
                          "is only for a group with " + yaml::cite(other.key));
    }
    return chosen;
}

void add_need(const yaml::Value& node, const Suite& earlier, Group& group) {
    const std::string name = to_nfc(node.text());
    const auto needed = std::ranges::find(earlier.groups, name, &Group::name);
    if (needed == earlier.groups.end()) {
        std::vector<std::string> names;
        for (const Group& other : earlier.groups) names.push_back(other.name);
        node.fail("no earlier group is named " + yaml::cite(name),
                  yaml::suggestion(name, names, "A group can need only groups above it."));
    }
    if (needed->hidden && !group.hidden) {
        node.fail("a public group cannot need the hidden group " + yaml::cite(name),
                  "Hide this group too, or drop the need: a handout has no hidden groups.");
    }
    if (std::ranges::count(group.needs, name) == 0) group.needs.push_back(name);
}

}  // namespace

Suite read_suite(const yaml::Value& root, const Exercise& exercise, const GroupReaders& readers) {
    const yaml::Fields top = yaml::versioned_fields(root, {"seed", "scope", "groups"});
    Suite suite;
    if (const auto seed = top.find("seed")) suite.seed = seed->text();
    if (const auto scope = top.find("scope")) suite.scope = scope->choice<Scope>();
    std::vector<std::string> keys = {"name", "points", "scoring", "hidden", "needs", "hint"};
    for (const GroupReader& reader : readers)
        keys = followed_by(followed_by(keys, {reader.key}), reader.more_keys);
    UniqueNames names("group");
    SuiteTally tally;
    const yaml::Value groups = top.require("groups", "[{name: samples, points: 100, ...}]");
    for (const yaml::Value& node : groups.items()) {
        const yaml::Fields fields(node.labelled("this group"), keys);
        const yaml::Value name = fields.require("name", "samples");
        Group group{read_name(name), node.where(), fields.require("points", "10").points()};
        names.claim(group.name, name);
        if (const auto scoring = fields.find("scoring")) group.scoring = scoring->choice<Scoring>();
        if (const auto hidden = fields.find("hidden")) group.hidden = hidden->boolean();
        if (const auto hint = fields.find("hint")) group.hint = trim(hint->prose());
        const GroupReader& reader = reader_for(fields, readers);
        require_languages(fields, reader.key, exercise, [&](const Language& language) {
            return reader.language == nullptr || reader.language == &language;
        });
        group.kind = reader.key;
        group.style = reader.style;
        reader.read(
            {fields.require(reader.key, "[{name: first, ...}]"), fields, exercise, suite, tally},
            group);
        if (const auto needs = fields.find("needs")) {
            for (const yaml::Value& need : needs->one_or_more()) add_need(need, suite, group);
        }
        suite.groups.push_back(std::move(group));
    }
    if (suite.groups.empty()) groups.fail("the suite has no groups", "Add at least one.");
    return suite;
}

}  // namespace grader::spec
