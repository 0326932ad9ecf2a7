// Results go to stdout, and everything else to stderr.
#pragma once

#include <string_view>

#include "apps/cli/subcommand.hpp"
#include "model/message.hpp"

namespace grader::cli {

/// To stdout; throws Fault if it cannot be written.
void print(std::string_view text);

/// A line on stderr. It may quote a student, so it is made harmless to a terminal, and to GitHub's
/// runner, which obeys stderr too.
void tell(std::string_view line);
/// The same, unless it has been said before. Safe to call from many threads.
void tell_once(const std::string& line);
/// For a student.
void tell_note(const Message& note);
void tell_note_once(const Message& note);

/// If `work` throws an error, tells it and gives its exit code.
Exit telling_errors(const std::function<Exit()>& work);

}  // namespace grader::cli
