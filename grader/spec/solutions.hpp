// The solutions that come with an exercise. Each is one file, or a folder of them.
#pragma once

#include "base/files.hpp"
#include "model/exercise.hpp"

namespace grader::spec {

/// The C++ files at and below a folder, named from there.
std::vector<SourceFile> read_code_in(const fs::path& folder, const std::string& encoding);

/// The file, then the headers that lie beside it, but for an editor's copy of ours.
std::vector<SourceFile> read_with_headers(const fs::path& source, const std::string& encoding);

/// Where it is, or solution.cpp and starter.cpp if there is none.
fs::path reference_path(const Exercise& exercise);
fs::path starter_path(const Exercise& exercise);
/// Those of `accepted` or `wrong`, in name order.
std::vector<fs::path> solutions_in(const Exercise& exercise, const std::string& folder);

/// Those of `submit`, then those that a group asks for, such as the student's own tests.
std::vector<std::string> asked_files(const Exercise& exercise);

/// As a student would hand it in. A lone file takes the name that `submit` asks for, and an
/// accepted or a wrong solution has the reference's copy of each asked file that it lacks.
std::vector<SourceFile> read_solution(const Exercise& exercise, const fs::path& path);

/// Only in testlib does a checker follow an interactor.
bool has_checker(const Exercise& exercise);

/// `name` is checker or interactor. In Kattis's protocol it may be Python, whose exit code for an
/// uncaught exception is no verdict there.
fs::path judge_path(const Exercise& exercise, CheckerProtocol protocol, const std::string& name);

}  // namespace grader::spec
