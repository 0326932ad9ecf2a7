// The ways in which work stops. A student's failure is none of them: it is a value.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace grader {

/// Line and column count from 1; 0 means unknown.
struct Location {
    std::string file;
    int line = 0;
    int column = 0;
};

struct Diagnostic {
    Location where;
    std::string cause;
    std::string remedy;
};

/// "file:line:column: error: cause", then the remedy on a line of its own.
std::string to_string(const Diagnostic& diagnostic, const std::string& severity = "error");

/// Bad usage or a bad input file: exit 2.
class InputError : public std::runtime_error {
public:
    explicit InputError(std::vector<Diagnostic> diagnostics);
    InputError(Location where, std::string cause, std::string remedy = {});

    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

enum class FaultKind { system, disk_full, compiler, sandbox, checker, suite };

/// A failure of the machine or of our side. It gives `not_graded` and exit 3, never a score.
class Fault : public std::runtime_error {
public:
    Fault(FaultKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

    FaultKind kind() const { return kind_; }

private:
    FaultKind kind_;
};

/// Throws the Fault for errno; `action` completes "cannot ...".
[[noreturn]] void throw_errno(const std::string& action);

/// The user pressed Ctrl-C. Not a std::exception, so that no handler records it as a result.
struct Interrupted {};

}  // namespace grader
