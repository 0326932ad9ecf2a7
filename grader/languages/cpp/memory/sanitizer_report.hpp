// Reading what the sanitizers and the library's assertions print.
#pragma once

#include "model/submission.hpp"

namespace grader::cpp {

/// A finding for each report in the log that lies in `sources`, in order. The program can write to
/// the log too, so all of a finding but `detail` comes from fixed words and from the sources.
std::vector<Finding> read_reports(std::string_view log, const std::vector<SourceFile>& sources);

/// At the first line of the sources in `stacks`, which are those that allocated.
Finding leak_finding(std::string_view stacks, std::size_t blocks, Bytes lost,
                     const std::vector<SourceFile>& sources);

}  // namespace grader::cpp
