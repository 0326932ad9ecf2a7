// cases.yaml, as far as every kind of group is alike.
#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "spec/exercise_files.hpp"
#include "spec/solutions.hpp"

namespace grader::spec {
namespace {

class SuiteReader {
public:
    SuiteReader(const Exercise& exercise, const GroupReaders& readers)
        : exercise_(exercise), readers_(readers) {}

    Suite read(const yaml::Value& root) {
        const yaml::Fields fields = yaml::versioned_fields(root, {"seed", "scope", "groups"});
        if (const auto seed = fields.find("seed")) suite_.seed = seed->text();
        if (const auto scope = fields.find("scope")) suite_.scope = scope->choice<Scope>();
        const yaml::Value groups = fields.require("groups", "[{name: samples, points: 100, ...}]");
        for (const yaml::Value& node : groups.items()) {
            suite_.groups.push_back(read_group(node.labelled("this group")));
        }
        if (suite_.groups.empty()) groups.fail("the suite has no groups", "Add at least one.");
        return std::move(suite_);
    }

private:
    std::vector<std::string> group_keys() const {
        std::vector<std::string> keys = {"name", "points", "scoring", "hidden", "needs", "hint"};
        for (const GroupReader& reader : readers_) {
            keys.push_back(reader.key);
            keys.insert(keys.end(), reader.more_keys.begin(), reader.more_keys.end());
        }
        return keys;
    }

    // A group with no kind's key is told that it lacks that of the first.
    const GroupReader& reader_for(const yaml::Fields& fields) const {
        std::vector<std::string> keys;
        for (const GroupReader& reader : readers_) keys.push_back(reader.key);
        const auto found =
            std::ranges::find(readers_, fields.at_most_one_of(keys), &GroupReader::key);
        const GroupReader& chosen = found == readers_.end() ? readers_.front() : *found;
        for (const GroupReader& other : readers_) {
            if (&other == &chosen) continue;
            for (const std::string& key : other.more_keys)
                fields.forbid(key, fmt::format("is only for a group with `{}`", other.key),
                              "Remove it.");
        }
        return chosen;
    }

    Group read_group(const yaml::Value& node) {
        const yaml::Fields fields(node, group_keys());
        const yaml::Value name = fields.require("name", "samples");
        Group group{read_name(name), node.where(), fields.require("points", "10").points()};
        group_names_.claim(group.name, name);
        if (const auto scoring = fields.find("scoring")) group.scoring = scoring->choice<Scoring>();
        if (const auto hidden = fields.find("hidden")) group.hidden = hidden->boolean();
        if (const auto hint = fields.find("hint")) group.hint = trim(hint->text());
        const GroupReader& reader = reader_for(fields);
        for (const Language* language : solution_languages(exercise_)) {
            if (reader.language != nullptr && reader.language != language)
                fields.forbid(reader.key, "is not for " + language->title,
                              other_language_remedy(*language));
        }
        group.kind = reader.key;
        group.style = reader.style;
        const yaml::Value value = fields.require(reader.key, "[{name: first, ...}]");
        reader.read({value, fields, exercise_, suite_, tally_}, group);
        if (const auto needs = fields.find("needs")) {
            for (const yaml::Value& need : needs->one_or_more()) add_need(need, group);
        }
        return group;
    }

    void add_need(const yaml::Value& node, Group& group) const {
        const std::string name = to_nfc(node.text());
        const auto needed = std::ranges::find(suite_.groups, name, &Group::name);
        if (needed == suite_.groups.end()) {
            std::vector<std::string> earlier;
            for (const Group& other : suite_.groups) earlier.push_back(other.name);
            node.fail("no earlier group is named " + yaml::cite(name),
                      yaml::suggestion(name, earlier, "A group can need only groups above it."));
        }
        if (needed->hidden && !group.hidden) {
            node.fail("a public group cannot need the hidden group " + yaml::cite(name),
                      "Hide this group too, or drop the need: a handout has no hidden groups.");
        }
        if (std::ranges::count(group.needs, name) == 0) group.needs.push_back(name);
    }

    const Exercise& exercise_;
    const GroupReaders& readers_;
    Suite suite_;
    UniqueNames group_names_{"group"};
    SuiteTally tally_;
};

}  // namespace

Suite read_suite(const yaml::Value& root, const Exercise& exercise, const GroupReaders& readers) {
    return SuiteReader(exercise, readers).read(root);
}

}  // namespace grader::spec
