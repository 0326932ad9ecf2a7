#include "store/work_json.hpp"

#include "store/json.hpp"

namespace grader::store {

void fields(auto& io, Same<SourceFile> auto& file) {
    io("name", file.name);
    io("text", file.text);
}

void fields(auto& io, Same<ExerciseFiles> auto& exercise) {
    io("exercise", exercise.exercise);
    io("title", exercise.title);
    io("files", exercise.files);
}

void fields(auto& io, Same<ReturnAddress> auto& address) {
    io("submitter", address.submitter);
    io("path", address.path);
}

void fields(auto& io, Same<StudentWork> auto& work) {
    format_field(io);
    io("exercises", work.exercises);
    io("return_to", work.addresses);
}

std::string work_json(const StudentWork& work) {
    return dump(JsonWriter::write(work));
}

StudentWork read_work(const fs::path& file) {
    return read_graded_file<StudentWork>(file);
}

}  // namespace grader::store
