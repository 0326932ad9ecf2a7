#include "store/result_json.hpp"

namespace grader::store {

void fields(auto& io, Same<Excerpt> auto& excerpt) {
    io("text", excerpt.text);
    io("first_line", excerpt.first_line);
    io("cut_before", excerpt.cut_before);
    io("cut_after", excerpt.cut_after);
    io("mark", excerpt.mark);
}

void fields(auto& io, Same<Evidence> auto& evidence) {
    io("input_bytes", evidence.input_size);
    io("input", evidence.input);
    io("expected", evidence.expected);
    io("actual", evidence.actual);
    io("stderr", evidence.log);
    io("witness", evidence.witness);
    io("command", evidence.command);
}

void fields(auto& io, Same<CaseResult> auto& item) {
    io("name", item.name);
    io("verdict", item.verdict);
    io("cpu_ms", item.cpu);
    io("memory_kb", InKib<std::remove_reference_t<decltype((item.memory))>>{item.memory});
    io("message", item.message);
    io("evidence", item.evidence);
    io("near_limit", item.near_limit);
    io("report", item.report);
    io("partial_credit", item.partial_credit);
    io("partly_right", item.is_partly_right);
    io("judge_message", item.judge_message);
    io("by_chance", item.is_by_chance);
}

void fields(auto& io, Same<GroupResult> auto& group) {
    io("name", group.name);
    io("score", group.score);
    io("max_score", group.max_score);
    io("hidden", group.hidden);
    io("hint", group.hint);
    io("unmet_needs", group.unmet);
    io("cases", group.cases);
    io("kind", group.kind);
    io("all_or_nothing", group.is_all_or_nothing);
    io("style", group.style);
}

void fields(auto& io, Same<Finding> auto& finding) {
    io("kind", finding.kind);
    io("file", finding.where.file);
    io("line", finding.where.line);
    io("column", finding.where.column);
    io("source", finding.source_line);
    io("message", finding.message);
    io("hint", finding.hint);
    io("detail", finding.detail);
    io("from_hidden", finding.from_hidden);
    io("group", finding.group);
    io("case_number", finding.case_number);
    io("also_seen", finding.also_seen);
    io("verdict", finding.verdict);
    io("input", finding.input);
}

void fields(auto& io, Same<Counterexample> auto& example) {
    io("input", example.input);
    io("expected", example.expected);
    io("actual", example.actual);
    io("verdict", example.verdict);
    io("message", example.message);
    io("witness", example.witness);
    io("conversation", example.conversation);
}

void fields(auto& io, Same<Limits> auto& limits) {
    io("time_ms", limits.time);
    io("memory_bytes", limits.memory);
    io("output_bytes", limits.output);
    io("stack_bytes", limits.stack);
}

void fields(auto& io, Same<Record> auto& record) {
    io("grader_version", record.grader_version);
    io("grader_build", record.grader_build);
    io("course", record.course);
    io("source_hash", record.source_hash);
    io("suite_hash", record.suite_hash);
    io("language", record.language);
    io("compiler", record.compiler);
    io("flags", record.flags);
    io("limits", record.limits);
    io("time_scale", record.time_scale);
    io("containment", record.containment);
    io("explained", record.explained);
}

void fields(auto& io, Same<Result> auto& result) {
    format_field(io);
    io("exercise", result.exercise);
    io("student", result.student);
    io("name", result.name);
    io("files", result.files);
    io("status", result.status);
    io("reason", result.reason);
    io("message", result.message);
    io("scope", result.scope);
    io("verdict", result.verdict);
    io("score", result.score);
    io("max_score", result.max_score);
    io("groups", result.groups);
    io("findings", result.findings);
    io("counterexample", result.counterexample);
    io("compile_log", result.compile_log);
    io("record", result.record);
    io("attention", result.attention);
}

Json to_json(const Result& result) {
    return JsonWriter::write(result);
}

Result result_from_json(const ParsedJson& json) {
    if (!json.contains("format") || !json.contains("status")) {
        throw std::runtime_error("it is not a result");
    }
    Result result;
    JsonReader::read(json, result);
    return result;
}

Result read_result(const fs::path& file) {
    return read_graded_file<Result>(file);
}

std::string cases_as_text(const std::map<std::string, CaseResult>& cases) {
    Json json = Json::array();
    for (const auto& [key, item] : cases)
        json.push_back({key, JsonWriter::write(item), JsonWriter::write(item.findings),
                        static_cast<int>(item.checked)});
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::map<std::string, CaseResult> cases_from_text(const std::string& text) {
    std::map<std::string, CaseResult> cases;
    for (const ParsedJson& entry : ParsedJson::parse(text)) {
        CaseResult& item = cases[entry.at(0)];
        JsonReader::read(entry.at(1), item);
        JsonReader::read(entry.at(2), item.findings);
        item.checked = static_cast<Checked>(entry.at(3).get<int>());
    }
    return cases;
}

std::string counterexample_as_text(const std::optional<Counterexample>& example) {
    return dump(JsonWriter::write(example));
}

std::optional<Counterexample> counterexample_from_text(const std::string& text) {
    std::optional<Counterexample> example;
    JsonReader::read(ParsedJson::parse(text), example);
    return example;
}

}  // namespace grader::store
