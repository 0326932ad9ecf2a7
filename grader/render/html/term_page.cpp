// The instructor's page about a whole term.
#include "base/text.hpp"
#include "render/html/page_fields.hpp"
#include "render/html/pages.hpp"

namespace grader::render {
namespace {

std::string folder_address(const std::filesystem::path& folder, const std::filesystem::path& from) {
    std::string address;
    for (const auto& name : std::filesystem::proximate(folder, from))
        address += url_segment(name.native()) + "/";
    return address;
}

TemplateFields term_row_fields(const totals::TermRow& row,
                               const std::vector<std::string>& folders) {
    TemplateFields fields{{"name", row.name},
                          {"id", row.name == row.student ? "" : row.student},
                          {"percent", points_field(totals::percent_of(row.total))},
                          {"concern", row.concern}};
    std::string statuses = row.concern.empty() ? "" : "behind";
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        const totals::TermCell& cell = row.cells[i];
        statuses += " " + cell.status_name() + (cell.is_late ? " late" : "");
        fields["cells"].push_back({{"score", points_field(cell.score)},
                                   {"status", replace_all(cell.status_name(), "_", " ")},
                                   {"late", cell.is_late},
                                   {"address", folders[i] + feedback_address(cell.student)}});
    }
    fields["statuses"] = statuses;
    return fields;
}

}  // namespace

std::string render_term(const totals::Term& term, const std::filesystem::path& folder) {
    TemplateFields fields{{"threshold", to_string(term.threshold)}, {"attention", term.attention}};
    std::vector<std::string> folders;
    for (const totals::TermAssignment& assignment : term.assignments) {
        folders.push_back(folder_address(assignment.folder, folder));
        fields["assignments"].push_back(
            {{"title", assignment.title}, {"max_score", to_string(assignment.max_score)}});
    }
    for (const totals::TermRow& row : term.rows) {
        fields["rows"].push_back(term_row_fields(row, folders));
        if (!row.concern.empty()) fields["behind"].push_back(fields["rows"].back());
    }
    return html_document("The term at a glance", fill_template("term", fields),
                         {.scripts = {"render/search.js", "render/table.js"}});
}

}  // namespace grader::render
