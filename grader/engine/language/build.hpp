// What is asked of a build in any language, and what comes of it.
#pragma once

#include <map>

#include "base/parallel.hpp"
#include "model/message.hpp"
#include "model/submission.hpp"
#include "store/blob.hpp"

namespace grader {

using Flags = std::vector<std::string>;
Flags followed_by(Flags first, const Flags& rest);

/// Files, by their names from some folder.
using NamedFiles = std::map<std::string, store::Blob>;
Digest hash_of_files(const NamedFiles& files);

/// The instructor's files are built beside the student's, with these before their names.
constexpr std::string_view provided_prefix = "grader-provided/";
constexpr std::string_view tests_prefix = "grader-tests/";

/// A file can use those of its own origin and of the ones before it, and provided ones.
enum class Origin { student, provided, tests };
Origin origin_of(std::string_view name);
std::vector<SourceFile> with_prefix(std::string_view prefix, std::vector<SourceFile> files);

/// A source that nothing calls can still act, from the constructor of a global.
enum class Linking {
    needed_sources,
    related_sources,  // Also those that use the program's definitions or include its headers.
    all_sources,
};

/// A language ignores what means nothing to it.
struct BuildRequest {
    std::vector<SourceFile> sources;  // With whatever lies beside them.
    Flags flags;
    std::optional<Signature> function;  // Adds the driver.
    Bytes memory = Limits{}.memory;     // That the program may use.
    /// Other exercises' files. They are looked at only if the program needs something of them.
    std::vector<SourceFile> spare_sources;
    Linking linking = Linking::needed_sources;
    /// Set for a submission's first build alone, which tells --verbose of its choices, and may find
    /// that the exercise is at fault.
    const Exercise* graded_for = nullptr;
    std::vector<SourceFile> provided;  // The instructor's, with provided_prefix.
    std::string prelude;               // As in CompileSettings.
    Flags check_flags;                 // After `flags`, for code that a checker watches.
    std::vector<SourceFile> runtime;   // Sources of our own to build in.
    bool fills_memory = false;         // Variables that are left unset then start as a run chooses.
    bool is_checked = false;           // By judge::Checks.

    /// `sources`, then `provided`: the order in which they are staged.
    std::vector<SourceFile> all_files() const;
    Flags all_flags() const { return followed_by(flags, check_flags); }
};

/// Something that is built into a program to watch it run.
class Instrumentation {
public:
    virtual ~Instrumentation() = default;
    /// With its flags and its runtime.
    virtual BuildRequest watched(BuildRequest request) const = 0;
};

/// A built program: its files, the command that starts it, and what else it may read. The command
/// is `interpreter`, then the path of `entry`, then `arguments`.
struct Runnable {
    const Language* language = nullptr;
    /// The system's files. Asking for them also puts them in a jail's reach, which takes time.
    Lazy<std::vector<fs::path>> readable;
    store::Blob entry;
    NamedFiles files;                      // They lie beside `entry`.
    std::vector<std::string> interpreter;  // Empty if `entry` runs by itself.
    std::vector<std::string> arguments;
    std::vector<std::string> environment;

    Digest digest() const;
};

struct Build {
    std::optional<Runnable> program;  // Absent: the sources are at fault, or are ambiguous.
    std::string log;                  // Printable, with the student's file names.
    /// Those that make the program, with what they include. The one that starts it `is_named`.
    std::vector<SourceFile> sources;
    bool has_entry = true;          // Some source starts a program, or has the function.
    bool has_uncalled = false;      // Some sources that nothing calls could be linked.
    bool has_unset_locals = false;  // Some that a run can fill have outlived the optimiser.
    bool is_checked = false;        // As it was asked.
    bool failed_to_link = false;
    bool borrows_inline_code = false;  // It may link only because it is not optimised.
    bool lacks_function = false;  // The exercise's function cannot be called as it is declared.
    bool passed_limit = false;    // Of ours, on compiling.
    Message ambiguity;            // Why no choice could be made, as a clause; often empty.
    std::vector<Message> doubts;  // Sentences on choices that someone should look at.
};

/// One error or warning of a build's log.
struct CompilerMessage {
    Location where;  // In one of the sources, or else empty.
    std::string text;
    std::string context;  // The few lines of the log around it; may be empty.
};

struct LinkInput {
    std::string name;
    store::Blob object;
};

/// The instructor's side of a program that a solution is built into: a driver, or unit tests.
/// Every name has tests_prefix.
struct Harness {
    std::vector<SourceFile> files;      // The sources, and all of the suite's that they include.
    std::vector<std::string> required;  // There is no program unless these compile.
    std::vector<std::string> helpers;   // Linked if they compile.
    std::vector<std::string> spares;    // Linked only if they define something that is needed.
    Flags compile_options;
    std::vector<LinkInput> archives;
    Flags link_options;
    Flags own_link_options;  // Those that an empty program would fail with.
    /// Where no source of it starts a program, its framework does, and otherwise a provided
    /// source. Without a default, it records its end (see judge/driver_end.hpp).
    bool has_default_main = false;
    bool is_trusted = true;  // Not so for tests that a student wrote.

    Digest identity() const;
};

}  // namespace grader
