#include "engine/judge/group_kind.hpp"

#include <algorithm>

#include "base/listed.hpp"
#include "spec/solutions.hpp"

namespace grader::judge {

static std::vector<GroupKind> group_kinds() {
    // clang-format off
    std::vector<GroupKind> kinds = {
        *GRADER_LISTED(const GroupKind*, cases_kind),
    };
    // clang-format on
    for (const Language* language : all_languages()) {
        for (const GroupKind* kind : language->group_kinds())
            kinds.emplace_back(*kind).reader.language =
                kind->suits_any_language ? nullptr : language;
    }
    return kinds;
}

static GroupKind kind_called(const std::string& key) {
    const std::vector<GroupKind> kinds = group_kinds();
    const auto kind =
        std::ranges::find(kinds, key, [](const GroupKind& one) { return one.reader.key; });
    return kind != kinds.end() ? *kind : kinds.front();
}

spec::GroupReaders group_readers() {
    spec::GroupReaders readers;
    for (const GroupKind& kind : group_kinds()) readers.push_back(kind.reader);
    return readers;
}

Exercise load_exercise(const spec::Course& course, const std::string& id) {
    return spec::load_exercise(course, id, group_readers());
}

CaseStyle style_of_kind(const std::string& key) {
    return kind_called(key).reader.style;
}

store::Json HandoutGroup::add_data(const NamedFiles& data) {
    store::Json names = store::Json::object();
    for (const auto& [name, content] : data) {
        const std::string stored =
            "data/" + content.digest().substr(0, 12) + "-" + fs::path(name).filename().native();
        files[stored] = content;
        names[name] = stored;
    }
    return names;
}

void HandoutGroup::add_sources(const std::vector<SourceFile>& sources) {
    for (const SourceFile& file : sources)
        files[file.name.substr(tests_prefix.size())] = store::Blob(file.text);
}

SuiteContext::SuiteContext(const AuthorTools& author_tools)
    : tools(author_tools), reference([this]() -> std::unique_ptr<Solution> {
          if (!tools.reference().exists()) return nullptr;
          return std::make_unique<Solution>(
              tools, spec::read_solution(tools.exercise(), tools.reference().source()));
      }) {
    for (const Group& one : tools.exercise().suite.groups)
        groups_.emplace_back([this, &one] { return kind_called(one.kind).prepare(*this, one); });
}

std::vector<CaseIndex> SuiteContext::running_cases(Scope scope) const {
    std::vector<CaseIndex> indexes;
    for (std::size_t index = 0; index < groups_.size(); ++index) {
        const Group& written = tools.exercise().suite.groups[index];
        if (!runs_solution(written.style) || !is_in_scope(written, scope)) continue;
        for (std::size_t item = 0; item < group(index).group().cases.size(); ++item)
            indexes.push_back({index, item});
    }
    return indexes;
}

void SuiteContext::build_programs(const Solution& solution) const {
    for (const CaseIndex index : running_cases(solution.scope()))
        group(index.group).build(solution, index.item, nullptr);
}

}  // namespace grader::judge
