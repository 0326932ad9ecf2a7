// Handing in to a site through its API, and the rules that hold there.
#include <sqlite3.h>

#include <future>

#include "tests/site/served.hpp"

namespace grader::e2e {
namespace {

// Another attempt, as far as the site can tell.
std::string marked(std::string_view source, int mark) {
    return fmt::format("{}// {}\n", source, mark);
}

// Each attempt's score, with a star for the one that counts.
std::string scores_on(const ServedSite& site, const std::string& who) {
    const Json assignment = site.once(who, "assignments/hw", [](const Json& json) {
        return std::ranges::none_of(json.at("attempts"), [](const Json& attempt) {
            return attempt.at("state") == "queued" || attempt.at("state") == "grading";
        });
    });
    Args scores;
    for (const Json& attempt : assignment.at("attempts"))
        scores.push_back(attempt.at("score").dump() + (attempt.at("counts") == true ? "*" : ""));
    return join(scores, " ");
}

void change_terms(const Workspace& space, const ServedSite& site, const std::string& terms) {
    const std::string title = random_name();
    write_class(space, "title: a" + title + "\n" + terms);
    site.once("kim", "assignments", [&](const Json& json) { return contains(json.dump(), title); });
}

TEST(Site, AnAttemptGetsWhatCheckShowsAStudent) {
    Workspace space;
    space.add_sum();
    write_class(space);
    const ServedSite site(space);
    const Json attempt = site.graded("kim", site.hand_in("kim", narrow_sum));
    EXPECT_EQ(attempt["score"], 40);
    EXPECT_THAT(attempt.dump(), Not(AnyOf(HasSubstr("2000000011"), HasSubstr("past-int"),
                                          HasSubstr(space.path().native()))));
    EXPECT_THAT(text_of(attempt["reports"][0], "html"), HasSubstr("Does the sum fit in an int?"));
    space.write("sum.cpp", narrow_sum);
    const Json checked = space.run({"check", "sum", "sum.cpp", "--format", "json"}).json();
    for (const char* key : {"score", "verdict", "findings", "counterexample", "scope", "files"})
        EXPECT_EQ(attempt["results"][0][key], checked[key]) << key;
    EXPECT_EQ(attempt["results"][0]["groups"][1], checked["groups"][1]);
    EXPECT_EQ(site.get("kim", "attempts/" + text_of(attempt, "id") + "/files")["files"][0]["text"],
              narrow_sum);

    const Json broken = site.graded("kim", site.hand_in("kim", "int main() {\n    retur 0;\n}\n"));
    EXPECT_THAT(findings_of(broken["results"][0]), ElementsAre("compile-error sum.cpp:2"));
    EXPECT_EQ(site.get("kim", "assignments/hw")["attempts_left"], 18);
}

TEST(Site, ARunSpendsNothingAndSeesOnlyThePublicCases) {
    Workspace space;
    space.add_sum();
    write_class(space);
    const ServedSite site(space);
    const auto run = [&](std::string_view source, const Args& fields = {}) {
        const ServedSite::Files files = {{"a.cpp", std::string(source)}};
        return site.graded("kim", site.send("kim", "assignments/hw/runs", files, fields), "runs");
    };
    const Json result = run(narrow_sum)["results"][0];
    EXPECT_EQ(summary_of(result), "AC 40");
    EXPECT_EQ(result["groups"].size(), 1);
    EXPECT_EQ(run(narrow_sum, {"input=20 22"})["output"]["stdout"], "42\n");
    const Json broken = run("int main() { retur 0; }", {"input=1 2"});
    EXPECT_TRUE(broken["output"].is_null());
    EXPECT_EQ(summary_of(broken["results"][0]), "CE 0");
    EXPECT_EQ(
        site.send("kim", "assignments/hw/runs", {{"a.cpp", "int a;"}}, {"exercise=sun"}).outcome(),
        "400 site.no_exercise");
    EXPECT_EQ(site.ask("lee", "runs/" + text_of(broken, "id")).status, 404);
    EXPECT_EQ(site.get("kim", "assignments/hw")["attempts_left"], 20);
    EXPECT_EQ(scores_on(site, "kim"), "");
}

TEST(Site, ALargeRunTakesNothingFromTheOthers) {
    Workspace space;
    space.add_sum();
    space.add_exercise("again", sum_cases);
    write_class(space, "exercises: [sum, again]\n");
    const ServedSite site(space,
                          {"hw.yaml", "--roster", "roster.csv", "--data", "data", "--no-explain"});
    const std::string runs = "assignments/hw/runs";
    ServedSite::Files files = {{"sum.cpp", "int"}, {"again.cpp", "int"}};
    const Json done = site.graded("lee", site.send("lee", runs, files), "runs");
    for (const char name : std::string("abcdefg"))
        files[name + std::string(".h")] = "\r\n" + std::string(1'000'000, name);
    EXPECT_EQ(site.send("kim", runs, files).outcome(), "202");
    EXPECT_EQ(site.send("mo", runs, {{"sum.cpp", "int"}}).outcome(), "202");
    EXPECT_EQ(site.get("lee", "runs/" + text_of(done, "id")), done);
}

TEST(Site, TheClockOpensAndClosesItAndALateAttemptNeedsConfirming) {
    Workspace space;
    space.add_sum();
    write_class(space, "opens: " + hours_from_now(1) + "\n");
    const ServedSite site(space);
    EXPECT_EQ(site.hand_in("kim", right_sum).outcome(), "403 site.not_open");
    for (const char* path :
         {"assignments/hw", "assignments/hw/exercises", "assignments/hw/starter.zip"})
        EXPECT_EQ(site.ask("kim", path).status, 403) << path;

    // kim's first attempt stays in time, as if the deadline had passed since.
    change_terms(space, site, "");
    const Json first = site.graded("kim", site.hand_in("kim", right_sum));
    const std::string late =
        "due: " + text_of(first, "time") + "\nlate: {per_day: 10%, max_days: 2}\n";
    change_terms(space, site, late + "extensions: {mo: " + hours_from_now(1) + "}\n");
    site.once("kim", "assignments/hw",
              [](const Json& json) { return json["could_lower"] == true; });
    EXPECT_EQ(site.hand_in("kim", narrow_sum).outcome(), "409 site.could_lower");
    EXPECT_EQ(scores_on(site, "kim"), "100*");
    EXPECT_EQ(site.hand_in("kim", narrow_sum, {"confirm=yes"}).outcome(), "202");
    EXPECT_EQ(scores_on(site, "kim"), "100 36*");
    EXPECT_EQ(site.hand_in("kim", right_sum, {"confirm=yes"}).outcome(), "202");
    EXPECT_EQ(scores_on(site, "kim"), "100 36 100*") << "the same code keeps its first time";
    EXPECT_EQ(site.hand_in("lee", right_sum).outcome(), "202") << "there is no grade to lower";
    EXPECT_EQ(scores_on(site, "lee"), "90*");

    change_terms(
        space, site,
        fmt::format("due: {}\nlate: {{per_day: 10%, max_days: 2}}\nextensions: {{mo: {}}}\n",
                    hours_from_now(-49), hours_from_now(-47)));
    EXPECT_EQ(site.hand_in("nat", right_sum).outcome(), "403 site.closed");
    EXPECT_EQ(site.hand_in("lee", right_sum).json()["repeated"], true) << "a retry is still safe";
    EXPECT_EQ(site.graded("mo", site.hand_in("mo", right_sum))["score"], 80);
}

TEST(Site, ATeamSharesItsAttemptsAndTheSameFilesSpendNone) {
    Workspace space;
    space.add_sum();
    write_class(space, "attempts: {per_day: 2, counts: best}\nteams: {Red: [kim, lee]}\n");
    const ServedSite site(space,
                          {"hw.yaml", "--roster", "roster.csv", "--data", "data", "--no-explain"});
    const Reply first = site.hand_in("kim", right_sum);
    EXPECT_EQ(site.hand_in("kim", right_sum).json()["id"], first.json()["id"]) << "a retry is safe";
    EXPECT_EQ(site.hand_in("lee", narrow_sum).outcome(), "202");
    EXPECT_EQ(site.hand_in("kim", marked(right_sum, 1)).outcome(), "429 site.no_attempts");
    EXPECT_EQ(
        site.send("kim", "assignments/hw/attempts", {{"b.cpp", std::string(right_sum)}}).status,
        429)
        << "a program can know its file's name";
    EXPECT_EQ(site.hand_in("kim", narrow_sum).outcome(), "202");
    EXPECT_EQ(scores_on(site, "kim"), "100* 40 40");
    EXPECT_EQ(scores_on(site, "lee"), "100* 40 40");
    EXPECT_EQ(site.graded("lee", first)["by"], "Kim A");
    EXPECT_EQ(site.ask("mo", "attempts/" + text_of(first.json(), "id")).status, 404);

    std::vector<std::future<Reply>> at_once(6);
    int mark = 0;
    for (std::future<Reply>& reply : at_once)
        reply =
            std::async([&, source = marked("int", ++mark)] { return site.hand_in("mo", source); });
    EXPECT_EQ(std::ranges::count(at_once, 202, [](auto& reply) { return reply.get().status; }), 2);
}

TEST(Site, AFileThatMakesNoNewAttemptMakesNoNewProgram) {
    Workspace space;
    space.add_sum();
    write_class(space);
    const ServedSite site(space,
                          {"hw.yaml", "--roster", "roster.csv", "--data", "data", "--no-explain"});
    const std::string stub = R"(#define TEXT(a) #a
#define NAME(a, b) TEXT(a##b)
#if __has_include(NAME(re, al.h))
#include NAME(re, al.h)
#else
int absent();
int main() { return absent(); }
#endif
)";
    site.hand_in("kim", stub);
    const ServedSite::Files files = {{"sum.cpp", stub}, {"real.h", std::string(right_sum)}};
    const Json again = site.graded("kim", site.send("kim", "assignments/hw/attempts", files));
    EXPECT_EQ(again["spent"], false);
    EXPECT_EQ(again["score"], 0);
}

TEST(Site, WithheldResultsShowThroughNothing) {
    Workspace space;
    space.add_sum();
    const std::string terms =
        "hidden_results: after_due_date\nattempts: {counts: best}\n"
        "exercises: [{id: sum, points: 10}]\nlate: {per_day: 0%, max_days: 0}\n";
    write_class(space, terms + "due: " + hours_from_now(1) + "\n");
    ServedSite site(space);
    site.invite({"--staff", "Prof"});
    const auto all_that_is_told = [&](const std::string& who, std::string_view first) {
        Json attempt = site.graded(who, site.hand_in(who, first));
        site.graded(who, site.hand_in(who, marked(narrow_sum, 2)));
        EXPECT_EQ(scores_on(site, who), "4 4*");
        Json& result = attempt["results"][0];
        EXPECT_EQ(result["scope"], "public");
        for (const char* key : {"id", "time", "by", "files"}) attempt.erase(key);
        for (const char* key : {"student", "name", "record"}) result.erase(key);
        for (Json& one : result["groups"][0]["cases"]) one = one["verdict"];
        return attempt;
    };
    const Json right = all_that_is_told("kim", right_sum);
    EXPECT_EQ(right, all_that_is_told("lee", narrow_sum));
    EXPECT_THAT(right.dump(),
                AllOf(Not(HasSubstr("large")), HasSubstr("Every public test passed")));
    EXPECT_TRUE(eventually([&] {
        return contains(site.ask("Prof", "assignments/hw/grades.csv").body, "kim,10,10,graded");
    })) << "staff see all meanwhile";

    const std::string due = "due: " + hours_from_now(0) + "\n";
    change_terms(space, site, terms + due + "extensions: {mo: " + hours_from_now(1) + "}\n");
    site.once("kim", "assignments/hw", [](const Json& json) { return json["state"] == "closed"; });
    EXPECT_EQ(scores_on(site, "kim"), "4 4*") << "they wait for the last extension";
    change_terms(space, site, terms + due);
    EXPECT_EQ(scores_on(site, "kim"), "10* 4");
}

TEST(Site, AnExerciseThatIsLeftOutComesFromTheAttemptBefore) {
    Workspace space;
    space.add_sum();
    space.add_exercise("again", sum_cases);
    write_class(space, "exercises: [sum, again]\n");
    const ServedSite site(space,
                          {"hw.yaml", "--roster", "roster.csv", "--data", "data", "--no-explain"});
    const auto send = [&](const ServedSite::Files& files) {
        return site.send("kim", "assignments/hw/attempts", files);
    };
    EXPECT_EQ(site.graded("kim", send({{"work/sum.cpp", std::string(right_sum)}}))["score"], 100);
    const Json both = site.graded("kim", send({{"again.cpp", std::string(narrow_sum)}}));
    EXPECT_EQ(both["score"], 140);
    EXPECT_THAT(both["notes"].dump(), HasSubstr("an earlier attempt gave sum.cpp"));
    EXPECT_EQ(send({{"report.pdf", "%PDF"}}).status, 400) << "old work is not handed in anew";
    const std::pair<std::string, std::string> helper{"util.cpp", "int unused;"};
    EXPECT_EQ(send({{"main (1).cpp", std::string(right_sum)}}).outcome(), "400 site.whose_files");
    EXPECT_EQ(send({{"again.cpp", std::string(right_sum)}, helper}).outcome(),
              "400 site.whose_files")
        << "it would take the place of sum.cpp";
    EXPECT_EQ(send({{"again.cpp", std::string(right_sum)}, {"notes.cpp", ""}}).outcome(),
              "400 files.empty");
    EXPECT_EQ(scores_on(site, "kim"), "100 140*");
    const Reply first =
        site.send("lee", "assignments/hw/attempts", {{"sum.cpp", std::string(right_sum)}, helper});
    EXPECT_EQ(site.graded("lee", first)["score"], 100);
    const auto beside_sum = [&](const std::string& name) {
        return site.send("lee", "assignments/hw/attempts",
                         {{"sum.cpp", std::string(right_sum)}, {name, std::string(narrow_sum)}});
    };
    EXPECT_EQ(site.graded("lee", beside_sum("util.cpp"))["score"], 140);
    EXPECT_EQ(beside_sum("other.cpp").outcome(), "400 site.whose_files");
}

TEST(Site, WhatCannotBeAnAnswerIsRefusedAndSpendsNothing) {
    Workspace space;
    space.add_sum();
    write_class(space);
    const ServedSite site(space);
    const auto packed = [&](const std::string& script) {
        const Outcome made =
            space
                .start_program(
                    {"sh", "-ec", "rm -rf p; mkdir p; cd p; " + script + "; tar czf ../p.tgz ."})
                .wait();
        EXPECT_EQ(made.exit_code, 0) << made;
        return ServedSite::Files{{"p.tgz", space.read("p.tgz")}};
    };
    const std::vector<std::pair<ServedSite::Files, std::string>> refused = {
        {{}, "400 site.no_files"},
        {{{"sum.cpp", ""}}, "400 files.empty"},
        {{{"../sum.cpp", std::string(right_sum)}}, "400 files.unreadable"},
        {{{"sum.zip", "PK\3\4 and no more"}}, "400 files.unreadable"},
        {{{"sum.cpp", std::string(2 << 20, 'x')}}, "413 files.source_too_large"},
        {{{"sum.cpp", std::string(right_sum)}, {"a.out", std::string(10 << 20, 'x')}},
         "413 site.upload_too_large"},
        {packed("truncate -s 70M zeros"), "413 files.unreadable"},
        {packed("seq 5001 | xargs touch"), "413 files.unreadable"},
        {packed("ln -s ../roster.csv sum.cpp"), "400 files.link"}};
    for (const auto& [files, outcome] : refused)
        EXPECT_EQ(site.send("kim", "assignments/hw/attempts", files, {"a=b"}).outcome(), outcome);
    EXPECT_EQ(site.get("kim", "assignments/hw")["attempt_count"], 0);
    space.write("sum.cpp", right_sum);
    const Reply archive = site.send("kim", "assignments/hw/attempts", packed("cp ../sum.cpp ."));
    EXPECT_EQ(site.graded("kim", archive)["score"], 100);
}

TEST(Site, AReceiptStaysSmallWhateverTheFilesAreCalled) {
    Workspace space;
    space.add_sum();
    write_class(space, "encoding: latin1\n");
    const ServedSite site(space);
    const std::string source = marked(right_sum, 1) + std::string(100'000, ' ');
    space.write("sum.cpp", source);
    ASSERT_EQ(space.start_program({"tar", "czf", "p.tgz", "sum.cpp"}).wait().exit_code, 0);
    const ServedSite::Files files = {
        {"p.tgz", space.read("p.tgz")}, {std::string(5000, 'x'), "1"}, {"\xe9.txt", "2"}};
    const Json attempt = site.graded("kim", site.send("kim", "assignments/hw/attempts", files));
    EXPECT_EQ(attempt["files"][2]["name"], "\u00e9.txt");
    std::string receipt;
    const auto keep = [](void* text, int, char** cells, char**) {
        *static_cast<std::string*>(text) = cells[0];
        return 0;
    };
    sqlite3* ledger = nullptr;
    sqlite3_open(space.path("data/site.sqlite").c_str(), &ledger);
    sqlite3_exec(ledger, "SELECT body FROM entries WHERE kind = 'receipt'", keep, &receipt,
                 nullptr);
    sqlite3_close(ledger);
    EXPECT_LT(receipt.size(), 1000);
    EXPECT_GT(Json::parse(receipt)["size"], source.size() + 5000) << "for the day's limit";
}

TEST(Site, AFaultSpendsNothingAndAnEditRegrades) {
    Workspace space;
    space.add_exercise("sum", sum_cases, "compare: {mode: checker, protocol: kattis}");
    const auto write_checker = [&](const char* on_wrong) {
        space.write("testcases/sum/checker.cpp", fmt::format(R"(#include <cstdio>
int main(int, char** argv) {{
    long long got = 0, wanted = 1;
    if (scanf("%lld", &got) + fscanf(fopen(argv[2], "r"), "%lld", &wanted) < 2) return 43;
    return got == wanted ? 42 : {};
}})",
                                                             on_wrong));
    };
    write_checker("1");
    write_class(space, "attempts: {per_day: 1}\n");
    const ServedSite site(space,
                          {"hw.yaml", "--roster", "roster.csv", "--data", "data", "--no-explain"});
    const Json faulty = site.graded("kim", site.hand_in("kim", narrow_sum));
    EXPECT_EQ(summary_of(faulty["results"][0]), "not_graded checker");
    EXPECT_TRUE(faulty["score"].is_null());
    EXPECT_EQ(site.get("kim", "assignments/hw")["attempts_left"], 1);

    write_checker("43");
    const Json mended =
        site.once("kim", "assignments/hw", [](const Json& json) { return json["score"] == 40; });
    EXPECT_EQ(mended["attempts_left"], 1);
}

TEST(Site, AFaultGivesNoFreeTryAtAnotherExercise) {
    Workspace space;
    space.add_sum();
    space.add_exercise("broken", sum_cases, "compare: {mode: checker, protocol: kattis}");
    space.write("testcases/broken/checker.cpp", "int main() { return 1; }");
    write_class(space, "exercises: [sum, broken]\n");
    const ServedSite site(space,
                          {"hw.yaml", "--roster", "roster.csv", "--data", "data", "--no-explain"});
    const auto spends = [&](const ServedSite::Files& files) {
        const Json attempt = site.graded("kim", site.send("kim", "assignments/hw/attempts", files));
        EXPECT_TRUE(attempt["score"].is_null());
        return attempt["spent"].get<bool>();
    };
    EXPECT_FALSE(spends({{"broken.cpp", marked(right_sum, 1)}}));
    EXPECT_TRUE(spends({{"sum.cpp", std::string(narrow_sum)}}));
    EXPECT_FALSE(spends({{"broken.cpp", marked(right_sum, 2)}}));
    EXPECT_TRUE(spends({{"sum.cpp", std::string(right_sum)}}));
}

}  // namespace
}  // namespace grader::e2e
