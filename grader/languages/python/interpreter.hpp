// The system's Python, with its standard library alone.
#pragma once

#include "engine/language/language.hpp"

namespace grader::python {

const Language& language();

/// Where the student's files lie among a program's; see assets/launch.py.
constexpr std::string_view source_prefix = "grader-src/";

/// All that a program may read, other than itself.
std::vector<fs::path> system_files();

/// A tool of the Workshop.
class Interpreter {
public:
    /// Throws Fault if there is none.
    explicit Interpreter(const Workshop& workshop);

    const Installation& installation() const { return installation_; }
    /// It runs `script`, which is one of our assets.
    Runnable runnable(const std::string& script, NamedFiles files,
                      std::vector<std::string> arguments) const;

private:
    Installation installation_;
    Lazy<std::vector<fs::path>> readable_;
};

}  // namespace grader::python
