// Asking the grader why programs fail. A test's source marks the line at fault with `// here`.
#pragma once

#include "tests/harness.hpp"

namespace grader::e2e {

/// `check` as a student runs it, with explanations.
inline Outcome explain(const Workspace& space, Args args, const Launch& launch = {}) {
    args.insert(args.begin(), "check");
    return space.run(args, launch);
}

inline Json explained(const Workspace& space, Args args, const Launch& launch = {}) {
    args.insert(args.end(), {"--format", "json"});
    return explain(space, args, launch).json();
}

/// The number of the line that holds `part`.
inline long line_with(std::string_view source, std::string_view part) {
    const std::string_view before = source.substr(0, source.find(part));
    return 1 + std::count(before.begin(), before.end(), '\n');
}

/// The findings that are shown as causes, each as its kind and its line of source.
inline Args causes_of(const Json& result) {
    Args causes;
    for (const Json& finding : result.at("findings")) {
        if (finding.at("also_seen") == false)
            causes.push_back(text_of(finding, "kind") + " " + text_of(finding, "source"));
    }
    return causes;
}

/// Matches a result whose only cause is of this kind, and is at the line marked `// here`.
inline auto has_cause(const std::string& kind) {
    return testing::ResultOf(causes_of, ElementsAre(AllOf(testing::StartsWith(kind + " "),
                                                          testing::EndsWith("// here"))));
}

/// Grades a class of these programs, with explanations.
inline std::map<std::string, Json> explained_class(
    const Workspace& space, const std::string& id,
    const std::map<std::string, std::string>& programs) {
    for (const auto& [name, source] : programs) space.write("class/" + name + ".cpp", source);
    const Outcome graded = space.run({"grade", id, "class", "--out", "out"});
    EXPECT_EQ(graded.exit_code, 0) << graded;
    EXPECT_THAT(graded.err, Not(HasSubstr("left out")));
    return space.results(id);
}

}  // namespace grader::e2e
