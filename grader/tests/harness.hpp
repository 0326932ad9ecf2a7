// Driving the real binary in a folder of the test's own.
//
//     Workspace space;
//     space.add_sum();
//     space.write("kim.cpp", right_sum);
//     EXPECT_EQ(space.result("sum", "kim.cpp")["score"], 100);
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/encoding.hpp"
#include "tests/process.hpp"

namespace grader::e2e {

using testing::AllOf;
using testing::AnyOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;
using testing::UnorderedElementsAre;

/// The exercise `sum`: add two numbers. The hidden group overflows an int.
constexpr std::string_view sum_cases = R"(format: 1
groups:
  - name: samples
    points: 40
    cases:
      - {name: small, input: "1 2", expected: "3"}
      - {name: negative, input: "-5 2", expected: "-3"}
  - name: large
    points: 60
    hidden: true
    hint: Does the sum fit in an int?
    cases:
      - {name: past-int, input: "2000000011 2000000022", expected: "4000000033"}
)";

constexpr std::string_view right_sum = R"(#include <cstdio>
int main() {
    long long a, b;
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    printf("%lld\n", a + b);
}
)";

/// Earns 40: it prints -294967263 for the hidden case.
constexpr std::string_view narrow_sum = R"(#include <cstdio>
int main() {
    long long a, b;
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    printf("%d\n", int(a + b));
}
)";

struct Row {
    std::string name;
    std::string input;
    std::string expected;
};

/// A cases.yaml with one public group, `all`, worth 100.
inline std::string suite_of(const std::vector<Row>& rows) {
    std::string yaml = "format: 1\ngroups:\n  - name: all\n    points: 100\n    cases:\n";
    for (const Row& row : rows) {
        const Json line{{"name", row.name}, {"input", row.input}, {"expected", row.expected}};
        yaml += fmt::format("      - {}\n", line.dump());
    }
    return yaml;
}

/// A result's cases, by name.
inline std::map<std::string, Json> cases_of(const Json& result) {
    std::map<std::string, Json> cases;
    for (const Json& group : result.at("groups")) {
        for (const Json& one : group.at("cases")) cases[one.at("name")] = one;
    }
    return cases;
}

/// The verdicts of a group's cases, such as "AC WA SKIP".
inline std::string verdicts_of(const Json& group) {
    Args verdicts;
    for (const Json& one : group.at("cases")) verdicts.push_back(one.at("verdict"));
    return join(verdicts, " ");
}

/// "WA 40" when graded, else the status and the reason: "not_graded compiler".
inline std::string summary_of(const Json& result) {
    const std::string status = result.at("status");
    const Json& score = result.at("score");
    if (status == "graded") {
        return fmt::format("{} {}", result.at("verdict").get<std::string>(), score.get<double>());
    }
    EXPECT_TRUE(score.is_null()) << result;
    return status + " " + result.at("reason").get<std::string>();
}

/// A text field, or "" where it is absent or null.
inline std::string text_of(const Json& object, const std::string& key) {
    return object.contains(key) && !object[key].is_null() ? object[key].get<std::string>() : "";
}

/// Each as "kind file:line".
inline Args findings_of(const Json& result) {
    Args findings;
    for (const Json& finding : result.at("findings")) {
        findings.push_back(fmt::format("{} {}:{}", text_of(finding, "kind"),
                                       text_of(finding, "file"), finding.at("line").get<int>()));
    }
    return findings;
}

/// Every file under `folder`, as relative paths. The grader may be changing the tree meanwhile.
inline Args files_under(const fs::path& folder) {
    Args files;
    for (std::vector<fs::path> folders{folder}; !folders.empty();) {
        const std::vector<fs::path> entries = list_folder(folders.back());
        folders.pop_back();
        for (const fs::path& entry : entries) {
            std::error_code vanished;
            if (fs::is_directory(fs::symlink_status(entry, vanished))) {
                folders.push_back(entry);
            } else {
                files.push_back(entry.lexically_relative(folder));
            }
        }
    }
    return files;
}

/// Under scripts/sanitize, where the grader takes far more memory and address space.
#ifdef GRADER_SANITIZED
constexpr bool is_sanitized = true;
#else
constexpr bool is_sanitized = false;
#endif

/// Like GTEST_SKIP, but it ends the test from inside any function.
[[noreturn]] inline void skip_rest_of_test(const char* reason) {
    [&] { GTEST_SKIP() << reason; }();
    throw testing::AssertionException({testing::TestPartResult::kSkip, nullptr, -1, reason});
}

/// A folder that is a course and the grader's working folder, with its own TMPDIR, home and cache.
/// Relative paths start from it. A test fails if a scratch folder or a process is left behind.
class Workspace {
public:
    explicit Workspace(Host host = {}) : host_(host) {
        fs::permissions(scratch_.path(), fs::perms{0755});
        for (const char* name : {"work", "tmp", "home"}) make_folders(scratch_.path() / name);
        if (!drops_root()) return;
        // The build folder may be closed to other users.
        binary_ = scratch_.path() / "grader";
        fs::copy_file(GRADER_BINARY, binary_);
    }
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace() {
        EXPECT_THAT(list_folder(temporary()), IsEmpty()) << "scratch folders were left behind";
        const auto left = descendants();
        EXPECT_THAT(left, IsEmpty()) << "processes were left behind";
        for (const auto& process : left) kill(process.first, SIGKILL);
    }

    fs::path path(const fs::path& relative = {}) const {
        return relative.empty() ? scratch_.path() / "work" : scratch_.path() / "work" / relative;
    }
    fs::path temporary() const { return scratch_.path() / "tmp"; }
    fs::path cache() const { return scratch_.path() / "home" / ".cache"; }

    void write(const fs::path& file, std::string_view bytes) const {
        write_file(path(file), bytes);
    }
    std::string read(const fs::path& file) const { return read_file(path(file)); }

    /// `settings` are the lines of exercise.yaml after the title.
    void add_exercise(const std::string& id, std::string_view cases,
                      std::string_view settings = {}) const {
        write("exercises/" + id + "/exercise.yaml",
              fmt::format("format: 1\ntitle: The {} exercise\n{}\n", id, settings));
        write("testcases/" + id + "/cases.yaml", cases);
    }
    void add_sum() const { add_exercise("sum", sum_cases); }

    /// Starts any program as this workspace's user.
    Process start_program(const Args& command, Launch launch = {}) const {
        if (is_sanitized && contains(join(launch.wrapper, " "), "--as="))
            skip_rest_of_test("AddressSanitizer cannot start under a limit on address space");
        const char* search_path = std::getenv("PATH");
        launch.env.emplace("PATH", search_path != nullptr ? search_path : "/usr/bin:/bin");
        if (const char* compiler = std::getenv("GRADER_CXX"))
            launch.env.emplace("GRADER_CXX", compiler);
        launch.env.emplace("HOME", scratch_.path() / "home");
        launch.env.emplace("TMPDIR", temporary());
        launch.folder = path(launch.folder);
        if (drops_root()) hand_over();
        return {command, launch, host_};
    }

    Process start(Args args, const Launch& launch = {}) const {
        args.insert(args.begin(), binary_);
        return start_program(args, launch);
    }
    Outcome run(const Args& args, const Launch& launch = {}) const {
        return start(args, launch).wait();
    }

    Outcome check(const std::string& id, const std::string& submission, const Args& options = {},
                  const Launch& launch = {}) const {
        return run(followed_by({"check", id, submission, "--no-explain"}, options), launch);
    }

    /// The instructor's record of one submission.
    Json result(const std::string& id, const std::string& submission, const Args& options = {},
                const Launch& launch = {}) const {
        const Args all = followed_by({"--format", "json", "--reveal"}, options);
        return check(id, submission, all, launch).json();
    }

    /// Grades the folder `class` into `out`.
    Outcome grade(const std::string& id, const Args& options = {},
                  const Launch& launch = {}) const {
        return run(followed_by({"grade", id, "class", "--out", "out", "--no-explain"}, options),
                   launch);
    }

    /// What `grade` stored for one exercise, by student.
    std::map<std::string, Json> results(const std::string& id) const {
        std::map<std::string, Json> found;
        for (const fs::path& student : list_folder(path("out/results"))) {
            const Json stored = Json::parse(read_file(student / (id + ".json")));
            found[stored.at("student")] = stored;
        }
        return found;
    }

    std::map<std::string, std::string> summaries(const std::string& id) const {
        std::map<std::string, std::string> found;
        for (const auto& [student, stored] : results(id)) found[student] = summary_of(stored);
        return found;
    }

    /// The rows of grades.csv, cut down to `columns`. No cell may hold a comma.
    Args sheet(const Args& columns) const {
        const Args lines = split_lines(clean_text(read("out/grades.csv")));
        const Args header = split(lines.at(0), ',');
        Args rows;
        for (std::size_t line = 1; line < lines.size(); ++line) {
            const Args cells = split(lines[line], ',');
            Args chosen;
            for (const std::string& column : columns) {
                const auto index = std::find(header.begin(), header.end(), column) - header.begin();
                chosen.push_back(cells.at(static_cast<std::size_t>(index)));
            }
            rows.push_back(join(chosen, ","));
        }
        return rows;
    }

private:
    static Args followed_by(Args first, const Args& rest) {
        first.insert(first.end(), rest.begin(), rest.end());
        return first;
    }

    bool drops_root() const { return host_.ordinary_user && is_root(); }

    /// An ordinary user owns their course, so file modes protect nothing from their programs.
    void hand_over() const {
        for (const auto& entry : fs::recursive_directory_iterator(scratch_.path())) {
            if (lchown(entry.path().c_str(), nobody, nobody) != 0) throw_errno("change an owner");
        }
    }

    ScratchFolder scratch_;
    Host host_;
    fs::path binary_ = GRADER_BINARY;
};

}  // namespace grader::e2e
