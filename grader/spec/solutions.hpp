// The solutions that come with an exercise. Each is one file, or a folder of them.
#pragma once

#include "base/files.hpp"
#include "engine/language/language.hpp"

namespace grader::spec {

/// By folded_file_name.
bool has_file(const std::vector<SourceFile>& files, const std::string& name);

/// At and below a folder, named from there. `is_wanted` is asked about folders too. Code becomes
/// clean text, and any other file keeps every byte.
std::vector<SourceFile> read_files_in(const fs::path& folder, const std::string& encoding,
                                      const std::function<bool(const fs::path&)>& is_wanted);
/// The code at and below a folder, named from there. Without `languages`, it is that of the first
/// language that has any there.
std::vector<SourceFile> read_code_in(const fs::path& folder, const std::string& encoding,
                                     const Languages& languages = {});
/// The file, then its language's headers that lie beside it.
std::vector<SourceFile> read_with_headers(const fs::path& source, const std::string& encoding);
/// Of a solution or a tool. The default, if there is none.
const Language& language_at(const fs::path& path);
/// Those that the exercise takes, and the reference's.
Languages solution_languages(const Exercise& exercise);
/// As it judges that language.
Exercise in_language(Exercise exercise, const Language& language);

/// Where it is, or where it would usually be if there is none.
fs::path reference_path(const Exercise& exercise);
fs::path starter_path(const Exercise& exercise);
/// The same for an author's tool such as "generator", which is in the default language or in one
/// that the exercise takes.
fs::path tool_path(const Exercise& exercise, const std::string& name);
/// Those of `accepted` or `wrong`, in name order.
std::vector<fs::path> solutions_in(const Exercise& exercise, const std::string& folder);

/// Those of `submit`, then those that a group asks for, such as the student's own tests.
std::vector<std::string> asked_files(const Exercise& exercise);

/// As a student would hand it in. A lone file takes the name that `submit` asks for, and an
/// accepted or a wrong solution has the reference's copy of each asked file that it lacks.
std::vector<SourceFile> read_solution(const Exercise& exercise, const fs::path& path);

/// Only in testlib does a checker follow an interactor.
bool has_checker(const Exercise& exercise);

/// `name` is checker or interactor. In Kattis's protocol it may be in any language, and in
/// testlib's only in the default, since there a script's uncaught exception would read as a
/// verdict.
fs::path judge_path(const Exercise& exercise, CheckerProtocol protocol, const std::string& name);

}  // namespace grader::spec
