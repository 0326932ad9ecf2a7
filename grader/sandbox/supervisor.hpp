// The supervisor process.
//
//   grader --(Boost.Process)--> supervisor --(fork)--> program
//          <-- packet socket -->           <-- log pipe, set-up error pipe
//
// There is one for each job. It is a fresh copy of our binary, small and single-threaded, because
// a child inherits its parent's peak memory and cannot safely do much after a threaded fork.
// Input and output are files in memory that come with each request, but a program with an
// interactor talks through pipes. When the socket closes, for whatever reason, the supervisor kills
// what it is running and exits.
#pragma once

#include <string_view>

namespace grader::sandbox {

/// `main` calls supervise() when this is the only argument.
constexpr std::string_view supervisor_argument = "--supervise";

/// Serves requests from the socket on standard input. Returns the exit code.
int supervise();

}  // namespace grader::sandbox
