// work/<student>.json: the files that a student was graded on. times/<student>.json: their uploads.
#pragma once

#include "base/files.hpp"
#include "model/student_work.hpp"

namespace grader::store {

std::string work_json(const StudentWork& work);

/// Throws InputError for a file that is lost, damaged or newer than we are.
StudentWork read_work(const fs::path& file);

std::string uploads_json(const std::vector<TimedUpload>& uploads);

/// Throws as read_work does.
std::vector<TimedUpload> read_uploads(const fs::path& file);

}  // namespace grader::store
