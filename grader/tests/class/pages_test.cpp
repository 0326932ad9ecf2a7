// The pages of a graded class, as a browser shows them.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

// Opens the pages in frames, uses them as a reader would, and leaves what it saw as JSON.
// A frame that is added while another loads delays the moment at which Chromium prints the page.
constexpr std::string_view page_visitor = R"js(<!DOCTYPE html><meta charset="utf-8"><body><script>
const seen = {feedback: {}};
function visit(address, look) {
  const frame = document.createElement("iframe");
  frame.style = "width: 360px; height: 640px";
  frame.src = address;
  frame.onload = () => {
    try { look(frame.contentDocument); } catch (error) { seen.error = address + ": " + error; }
    document.body.dataset.seen = encodeURIComponent(JSON.stringify(seen));
  };
  document.body.append(frame);
}
const texts = (page, selector) => [...page.querySelectorAll(selector)].map(e => e.textContent);
function survey(page) {
  const added = page.createElement("script");
  added.textContent = "document.title = 'a foreign script ran'";
  page.body.append(added);
  added.remove();
  return {title: page.title, text: page.body.innerText,
          foreign: page.querySelectorAll("[src], link, [onerror], [href*=':']").length,
          scripts: page.scripts.length,
          fits: page.documentElement.scrollWidth <= page.documentElement.clientWidth};
}
visit("out/index.html", page => {
  const table = page.getElementById("roster");
  const rows = () => [...table.tBodies[0].rows].filter(row => row.offsetHeight > 0);
  const names = () => rows().map(row => row.querySelector("a").textContent);
  const click = title => {
    [...table.querySelectorAll("button")].find(button => button.textContent == title).click();
    return names();
  };
  const type = words => {
    const box = page.getElementById("search");
    box.value = words;
    box.dispatchEvent(new Event("input", {bubbles: true}));
    return names();
  };
  seen.index = survey(page);
  seen.bars = [...page.querySelectorAll(".histogram i")].map(bar => bar.offsetHeight);
  seen.clusters = [...page.querySelectorAll(".clusters > li")].map(item => texts(item, "a"));
  seen.rows = {};
  for (const row of rows()) {
    const link = row.querySelector("a");
    seen.rows[link.textContent] = texts(row, "td");
    visit(link.href, own => seen.feedback[link.textContent] = {
      ...survey(own), score: texts(own, "#score")[0], outputs: texts(own, ".pair pre"),
      flagged: [...own.querySelectorAll(".finding a")].map(
        a => own.getElementById(a.hash.slice(1)).querySelector("code").textContent)});
  }
  seen.rising = click("Score");
  seen.falling = click("Score");
  seen.found = ["JOSE", "김", "LEE", "no such name", ""].map(type);
  type("");
  const status = page.querySelector("[data-filter=statuses]");
  status.value = "attention";
  seen.flagged = type("");
  status.value = "";
  seen.spellings = [["dang", "Đặng"], ["sorensen", "Sørensen"], ["walesa", "Wałęsa"],
    ["YILMAZ", "Yılmaz"], ["o'brien", "O’Brien"], ["obrien", "O’Brien"], ["김, 민준", "김민준"],
    ["김민준", "김, 민준"], ["doe, jane", "Jane Doe"], ["민중", "김민준"]]
    .filter(([typed, name]) => !page.defaultView.searchFor(typed)(name)).map(([typed]) => typed);
  type("k");
  seen.by_name = click("Student");
  seen.shown = texts(page, "#shown")[0];
});
</script>)js";

constexpr std::string_view hostile_name = "<img src=x onerror=\"document.title='ran'\"> #?%41&lt;";
constexpr std::string_view hostile_output = "</pre><script>document.title='ran'</script>{{name}}";

std::optional<fs::path> find_chromium() {
    const char* search_path = std::getenv("PATH");
    for (const std::string& folder : split(search_path != nullptr ? search_path : "", ':')) {
        const fs::path program = fs::path(folder) / "chromium";
        // A snap has a /tmp of its own, so it could not see the pages.
        if (access(program.c_str(), X_OK) == 0 && !folder.starts_with("/snap/")) return program;
    }
    return std::nullopt;
}

std::string percent_decoded(std::string_view text) {
    std::string out;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '%') {
            out += static_cast<char>(std::stoi(std::string(text.substr(i + 1, 2)), nullptr, 16));
            i += 2;
        } else {
            out += text[i];
        }
    }
    return out;
}

Json seen_in_browser(const fs::path& chromium, const Workspace& space) {
    const ScratchFolder profile;
    space.write("visitor.html", page_visitor);
    Args command = split_words(
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --allow-file-access-from-files --dump-dom");
    command.insert(command.begin(), chromium);
    if (is_root()) command.emplace_back("--no-sandbox");
    command.push_back("--user-data-dir=" + profile.path().string());
    command.push_back(space.path("visitor.html"));
    const Outcome outcome =
        space.start_program(command, {.env = {{"TMPDIR", profile.path()}}}).wait();
    eventually([] { return descendants().empty(); }, std::chrono::seconds(20));

    const std::string_view opening = "data-seen=\"";
    const std::size_t start = outcome.out.find(opening);
    if (start == std::string::npos) throw std::runtime_error("no page loaded:\n" + outcome.err);
    const std::string rest = outcome.out.substr(start + opening.size());
    return Json::parse(percent_decoded(rest.substr(0, rest.find('"'))));
}

void write_small_class(const Workspace& space) {
    space.add_sum();
    space.write("hw.yaml", R"(format: 1
title: Sums & <b>more</b>
exercises: [{id: sum}]
due: 2026-10-05T23:59:00+09:00
late: {per_day: 10%}
submitted: {김민준: 2026-10-06T09:00:00+09:00}
overrides: {kim10: {score: 9, reason: appeal <i>upheld</i>}}
)");
    space.write("class/José/sum.cpp", right_sum);
    space.write("class/김민준/sum.cpp", right_sum);
    const std::string int_sum = replace_all(replace_all(right_sum, "long long", "int"), "ll", "");
    space.write("class/kim9/sum.cpp", int_sum);
    space.write("class/kim10/sum.cpp", int_sum);
    space.write("class/lee/sum.cpp", replace_all(right_sum, "a + b", "a < 0 ? 0 : a + b"));
    space.write("class/park/notes.txt", "I ran out of time.");
    space.write(fmt::format("class/{}/sum.cpp", hostile_name),
                fmt::format("#include <cstdio>\nint main() {{ puts(\"{}\"); }}\n", hostile_output));
}

void expect_table_works(const Json& seen) {
    // Score, exercise, raw score, penalty, override.
    EXPECT_EQ(seen["rows"]["김민준"], Json({"90", "100", "100", "1 day late −10", ""}));
    EXPECT_EQ(seen["rows"]["kim10"], Json({"9", "WA 40", "40", "", "appeal <i>upheld</i> 9"}));
    // As text, 100 would come before 9. Having no score is not the lowest score.
    const Args falling{"José", "김민준", "lee", "kim9", "kim10", std::string(hostile_name), "park"};
    Args rising = falling;
    std::reverse(rising.begin(), rising.end() - 1);
    EXPECT_EQ(seen["rising"], Json(rising));
    EXPECT_EQ(seen["falling"], Json(falling));
    EXPECT_EQ(seen["found"], Json(std::vector<Args>{{"José"}, {"김민준"}, {"lee"}, {}, falling}));
    EXPECT_EQ(seen["spellings"], Json(Args{"민중"})) << "These found nobody.";
    EXPECT_EQ(seen["flagged"], Json(Args{"park"}));
    EXPECT_EQ(seen["by_name"], Json(Args{"kim9", "kim10", "park"}));
    EXPECT_EQ(seen["shown"], "3 of 7 shown");
}

void expect_inert(const Json& page, const std::string& title, int scripts) {
    EXPECT_EQ(page["title"], title);
    EXPECT_EQ(page["scripts"], scripts) << title;
    EXPECT_EQ(page["foreign"], 0) << title;
    EXPECT_EQ(page["fits"], true) << title << " is wider than a phone";
}

void expect_feedback_is_private(const Workspace& space, const Json& feedback) {
    for (const auto& page : feedback.items()) {
        for (const auto& other : feedback.items()) {
            EXPECT_EQ(contains(text_of(page.value(), "text"), other.key()),
                      other.key() == page.key())
                << other.key() << " on the page of " << page.key();
        }
    }
    for (const fs::path& file : list_folder(space.path("out/feedback"))) {
        EXPECT_THAT(read_file(file), Not(ContainsRegex("past-int|2000000011|4000000033|upheld")))
            << file;
    }
}

// One test, since the class and the browser take seconds to start.
TEST(Pages, WorkInABrowser) {
    const std::optional<fs::path> chromium = find_chromium();
    if (!chromium) GTEST_SKIP() << "chromium is not on PATH; on Debian: scripts/setup browser";
    const Workspace space;
    write_small_class(space);
    const Outcome graded = space.run({"grade", "hw.yaml", "class", "--out", "out"});
    ASSERT_EQ(graded.exit_code, 0) << graded;
    const Json seen = seen_in_browser(*chromium, space);
    ASSERT_EQ(text_of(seen, "error"), "");
    const Json& feedback = seen["feedback"];
    ASSERT_EQ(feedback.size(), 7U);

    expect_table_works(seen);
    EXPECT_EQ(seen["clusters"][0], Json(Args{"kim10", "kim9"}));
    EXPECT_GT(seen["bars"][0], seen["bars"][4]);  // Two students, one and none.
    EXPECT_GT(seen["bars"][4], seen["bars"][5]);

    EXPECT_EQ(feedback["김민준"]["score"], "90 / 100");
    EXPECT_EQ(feedback["park"]["score"], "No code to grade");
    EXPECT_EQ(feedback["kim9"]["flagged"], Json(Args{R"(    printf("%d\n", a + b);)"}));
    EXPECT_THAT(text_of(feedback["kim9"], "text"), HasSubstr("Does the sum fit in an int?"));
    EXPECT_THAT(text_of(feedback["lee"], "text"),
                ContainsRegex("wrong answer [0-9] of [0-9] passed"));
    EXPECT_EQ(feedback["lee"]["outputs"], Json(Args{"-3\n", "0\n"}));
    EXPECT_EQ(feedback[std::string(hostile_name)]["outputs"][1],
              fmt::format("{}\n", hostile_output));

    expect_inert(seen["index"], "Sums & <b>more</b>: class results", 1);
    for (const auto& page : feedback.items())
        expect_inert(page.value(), "Sums & <b>more</b>: " + page.key(), 0);
    expect_feedback_is_private(space, feedback);
}

}  // namespace
}  // namespace grader::e2e
