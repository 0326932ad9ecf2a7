// Writing a tar archive, for feedback that must go under the name of a student's own.
#pragma once

#include <string>
#include <string_view>

namespace grader::intake {

/// Whether the name ends as that of a tar archive does, plain or compressed.
bool is_tar_name(std::string_view name);

/// An archive that holds one file, compressed as `archive_name` says, which must be a tar's.
std::string tar_of(std::string_view archive_name, const std::string& file,
                   std::string_view content);

}  // namespace grader::intake
