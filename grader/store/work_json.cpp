#include "store/work_json.hpp"

#include "base/text.hpp"
#include "store/record_file.hpp"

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

void fields(auto& io, Same<TimedUpload> auto& upload) {
    io("code", upload.code);
    io("identity", upload.identity);
    io("time", upload.time);
}

struct StoredUploads {
    std::vector<TimedUpload> uploads;
};

void fields(auto& io, Same<StoredUploads> auto& stored) {
    format_field(io);
    io("uploads", stored.uploads);
}

void fields(auto& io, Same<StudentWork> auto& work) {
    format_field(io);
    io("exercises", work.exercises);
    io("return_to", work.addresses);
    io("upload", work.upload);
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

std::string uploads_json(const std::vector<TimedUpload>& uploads) {
    return dump(JsonWriter::write(StoredUploads{uploads}));
}

std::vector<TimedUpload> read_uploads(const fs::path& file) {
    return read_record<StoredUploads>(file).uploads;
}

}  // namespace grader::store
