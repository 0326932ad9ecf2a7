// Reading what the sanitizers and the library's assertions print.
#pragma once

#include "model/submission.hpp"

namespace grader::cpp {

/// The finding in the log of a run that the sanitizers stopped, if it lies in `sources`. The
/// program can write to the log too, so all of a finding but `detail` comes from fixed words and
/// from the sources.
std::optional<Finding> read_report(std::string_view log, const std::vector<SourceFile>& sources);

/// The same for a run that went on after each report.
std::vector<Finding> read_reports(std::string_view log, const std::vector<SourceFile>& sources);

}  // namespace grader::cpp
