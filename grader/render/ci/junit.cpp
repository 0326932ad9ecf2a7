// JUnit XML: a suite for each exercise, and a test for each case.
#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "render/ci/group_reports.hpp"
#include "render/formats.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/outline_text.hpp"
#include "render/text/text_report.hpp"

namespace grader::render {
namespace {

// XML cannot hold most controls even when escaped, so all text goes through these two.
void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
    node.append_attribute(name) = printable_line(value).c_str();
}

pugi::xml_node add_element(pugi::xml_node parent, const char* name, std::string_view text) {
    pugi::xml_node node = parent.append_child(name);
    if (!text.empty()) node.text() = printable(text).c_str();
    return node;
}

void set_counts(pugi::xml_node node) {
    for (const auto& [name, query] :
         {std::pair{"tests", ".//testcase"}, std::pair{"failures", ".//failure"},
          std::pair{"errors", ".//error"}, std::pair{"skipped", ".//skipped"}})
        set_attribute(node, name, std::to_string(node.select_nodes(query).size()));
    set_attribute(
        node, "time",
        fmt::format("{:.3f}", pugi::xpath_query("sum(.//testcase/@time)").evaluate_number(node)));
}

// In every name, since some readers show only a suite's, and others only a class's.
std::string with_scope(const std::string& name, const View& view) {
    return view->scope == Scope::public_only ? say("label.public_only", {{"name", name}}) : name;
}

pugi::xml_node add_test(pugi::xml_node suite, const View& view, std::string_view name,
                        Duration cpu) {
    const pugi::xml_node test = suite.append_child("testcase");
    set_attribute(test, "classname", with_scope(view->exercise, view));
    set_attribute(test, "name", name);
    set_attribute(test, "time", fmt::format("{:.3f}", std::chrono::duration<double>(cpu).count()));
    return test;
}

void add_case(pugi::xml_node suite, const View& view, const GroupResult& group,
              const CaseResult& item) {
    const pugi::xml_node test =
        add_test(suite, view, group.name + "/" + item.name, item.cpu.value_or(Duration{}));
    if (item.verdict == Verdict::skip) {
        set_attribute(add_element(test, "skipped", ""), "message",
                      group.unmet.empty() ? say("case.after_failure")
                                          : say("group.skipped", {{"groups", group.unmet}}));
    } else if (is_failure(item.verdict)) {
        const auto failure =
            add_element(test, "failure", outline_text(outline_of(view, group, &item)));
        set_attribute(failure, "type", name_of(item.verdict));
        set_attribute(failure, "message", say(in_words(item)));
    }
}

void add_suite(pugi::xml_node root, const ScoredExercise& exercise) {
    const View& view = exercise.view;
    pugi::xml_node suite = root.append_child("testsuite");
    set_attribute(suite, "name", with_scope(view->exercise, view));
    if (has_run(view)) {
        for (const GroupResult& group : view->groups) {
            for (const CaseResult& item : group.cases) add_case(suite, view, group, item);
        }
    } else {
        const GroupReport report = group_reports(view, {}).at(0);
        const auto problem = add_element(add_test(suite, view, "submission", {}),
                                         view->status == Status::not_graded ? "error" : "failure",
                                         report.explanation);
        set_attribute(problem, "type", view->score ? name_of(Verdict::ce) : name_of(view->status));
        set_attribute(problem, "message", report.outcome);
    }
    add_element(suite, "system-out", render_text(view, {}, exercise.rerun));
    set_counts(suite);
}

std::string render_junit(const Scorecard& card, const TextStyle& /*style*/) {
    pugi::xml_document document;
    const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    set_attribute(declaration, "version", "1.0");
    set_attribute(declaration, "encoding", "UTF-8");
    const pugi::xml_node root = document.append_child("testsuites");
    set_attribute(root, "name", join(total_in_words(card), " | "));
    for (const ScoredExercise& exercise : card.exercises) add_suite(root, exercise);
    set_counts(root);
    std::ostringstream out;
    document.save(out, "  ");
    return out.str();
}

}  // namespace

ReportFormat junit_format() {
    return {"junit", render_junit};
}

}  // namespace grader::render
