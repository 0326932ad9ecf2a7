#include "tools/authoring/verify/verification_report.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "render/text/table.hpp"
#include "render/text/terminal.hpp"

namespace grader::authoring {
namespace {

std::string group_cell(const Result& result, const GroupResult& group) {
    const Verdict verdict = failed_to_build(result) ? Verdict::ce : verdict_of(group);
    return verdict == Verdict::skip ? "-" : verdict == Verdict::ac ? "ok" : name_of(verdict);
}

// Groups are numbered, since their names would not fit across a terminal.
std::string solutions_table(const std::vector<TriedSolution>& solutions) {
    std::vector<render::Row> rows = {{"solution", "score"}};
    std::vector<std::string> legend;
    for (const GroupResult& group : solutions[0].result.groups) {
        rows[0].push_back(std::to_string(legend.size() + 1));
        legend.push_back(rows[0].back() + "=" + group.name);
    }
    for (const TriedSolution& solution : solutions) {
        render::Row& row =
            rows.emplace_back(render::Row{solution.label, to_string(*solution.result.score)});
        for (const GroupResult& group : solution.result.groups)
            row.push_back(group_cell(solution.result, group));
    }
    return render::render_table(rows, {1}) +
           render::paragraph("groups: " + join(legend, ", "), "", {});
}

std::string mutation_text(const MutationReport& mutation) {
    std::string text;
    for (const Survivor& survivor : mutation.survivors) {
        text += fmt::format("\nsurvivor ({}):\n{}", survivor.kind, printable(survivor.diff));
        if (!survivor.case_to_add.empty())
            text += "add this case:\n  " + printable_line(survivor.case_to_add) + "\n";
    }
    text += fmt::format("\nmutants: {} of {} killed", mutation.killed,
                        mutation.killed + mutation.survivors.size());
    if (mutation.discarded > 0)
        text += fmt::format("; {} more did not compile or changed nothing", mutation.discarded);
    return text + "\n";
}

store::Json diagnostics_json(const std::vector<Diagnostic>& diagnostics) {
    store::Json list = store::Json::array();
    for (const auto& [where, cause, remedy] : diagnostics) {
        list.push_back({{"file", where.file},
                        {"line", where.line},
                        {"column", where.column},
                        {"cause", cause},
                        {"remedy", remedy}});
    }
    return list;
}

}  // namespace

std::string render_verification(const Verification& verification) {
    std::string text =
        fmt::format("== {}: {}\n", verification.id, counted(verification.cases, "case"));
    if (!verification.solutions.empty()) {
        text += solutions_table(verification.solutions);
        text += fmt::format("slowest right run: {} of {}; suggested limit on this machine: {}\n",
                            to_string(verification.slowest), to_string(verification.time_limit),
                            to_string(verification.suggested_limit));
        if (verification.constant_score)
            text += fmt::format("one constant answer earns at most {}\n",
                                to_string(*verification.constant_score));
        text += fmt::format("examples checked in the statements: {}\n", verification.examples);
    }
    if (verification.mutation) text += mutation_text(*verification.mutation);
    for (const Diagnostic& note : verification.notes) text += to_string(note, "note") + "\n";
    for (const Diagnostic& flaw : verification.flaws) text += to_string(flaw, "flaw") + "\n";
    return text + fmt::format("{}: {}\n\n", verification.id,
                              verification.flaws.empty()
                                  ? "sound"
                                  : counted(verification.flaws.size(), "flaw"));
}

store::Json verification_json(const Verification& verification) {
    using store::Json;
    using store::JsonWriter;
    Json json = {{"id", verification.id},
                 {"sound", verification.flaws.empty()},
                 {"cases", verification.cases},
                 {"examples", verification.examples},
                 {"flaws", diagnostics_json(verification.flaws)},
                 {"notes", diagnostics_json(verification.notes)},
                 {"slowest_ms", JsonWriter::write(verification.slowest)},
                 {"suggested_limit_ms", JsonWriter::write(verification.suggested_limit)},
                 {"constant_score", JsonWriter::write(verification.constant_score)},
                 {"solutions", Json::array()},
                 {"mutants", nullptr}};
    for (const TriedSolution& solution : verification.solutions) {
        Json groups = Json::object();
        for (const GroupResult& group : solution.result.groups)
            groups[group.name] = name_of(verdict_of(group));
        json["solutions"].push_back({{"file", solution.label},
                                     {"purpose", name_of(solution.purpose)},
                                     {"verdict", JsonWriter::write(solution.result.verdict)},
                                     {"score", JsonWriter::write(solution.result.score)},
                                     {"groups", groups}});
    }
    if (!verification.mutation) return json;
    json["mutants"] = {{"killed", verification.mutation->killed},
                       {"discarded", verification.mutation->discarded},
                       {"survivors", Json::array()}};
    for (const Survivor& survivor : verification.mutation->survivors) {
        json["mutants"]["survivors"].push_back(
            {{"kind", survivor.kind}, {"diff", survivor.diff}, {"case", survivor.case_to_add}});
    }
    return json;
}

}  // namespace grader::authoring
