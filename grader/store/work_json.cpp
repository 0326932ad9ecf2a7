#include "store/work_json.hpp"

#include "base/text.hpp"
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
    io("code_hash", work.code_hash);
    io("first_time", work.first_time);
}

std::string work_json(const StudentWork& work) {
    return dump(JsonWriter::write(work));
}

StudentWork read_work(const fs::path& file) {
    auto work = read_graded_file<StudentWork>(file);
    // Release 2 stored Moodle's folders in a form that only Moodle 4.1 and later take.
    for (ReturnAddress& address : work.addresses)
        address.path = replace_all(address.path, "_file/feedback.html", "_file_/feedback.html");
    return work;
}

}  // namespace grader::store
