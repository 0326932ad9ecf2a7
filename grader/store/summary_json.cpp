#include "store/summary_json.hpp"

#include "base/errors.hpp"
#include "store/grade_json.hpp"

namespace grader::store {

std::string summary_json(const ClassSummary& summary) {
    std::string text = dump(JsonWriter::write(summary));
    text.replace(text.rfind("\n}"), std::string::npos, ",\n  \"students\": [");
    const char* separator = "\n    ";
    for (const StudentGrade& grade : summary.student_grades) {
        text += std::exchange(separator, ",\n    ");
        text += dump_line(JsonWriter::write(grade));
    }
    return text += "\n  ]\n}\n";
}

ClassSummary read_summary(const fs::path& file) {
    ClassSummary summary;
    const auto take_student = [&](int depth, ParsedJson::parse_event_t event,
                                  const ParsedJson& value) {
        if (depth != 2 || event != ParsedJson::parse_event_t::object_end ||
            !value.contains("parts"))
            return true;
        JsonReader::read(value, summary.student_grades.emplace_back());
        return false;
    };
    const std::string text = read_file(file);
    try {
        const ParsedJson rest = ParsedJson::parse(text, take_student);
        if (!rest.contains("format") || !rest.contains("students"))
            throw std::runtime_error("it is not a grader's summary");
        JsonReader::read(rest, summary);
    } catch (const std::exception& error) {
        throw InputError({file},
                         std::string("these earlier results cannot be read: ") + error.what(),
                         "Move the file away, or choose another folder.");
    }
    return summary;
}

}  // namespace grader::store
