// What is asked of a build, and what comes of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "languages/cpp/build/flags.hpp"
#include "model/submission.hpp"
#include "store/blob.hpp"

namespace grader::cpp {

/// A source that nothing calls can still act, from the constructor of a global.
enum class Linking {
    needed_sources,
    related_sources,  // Also those that use the program's definitions or include its headers.
    all_sources,
};

struct BuildRequest {
    std::vector<SourceFile> sources;  // With whatever lies beside them.
    Flags flags;
    std::optional<Signature> function;  // Adds the driver.
    Bytes memory = Limits{}.memory;     // That the program may use.
    /// Other exercises' files. They are looked at only if the program needs something of them.
    std::vector<SourceFile> spare_sources;
    Linking linking = Linking::needed_sources;
    bool logs_choices = false;  // For --verbose, which is about the submission's files alone.
    std::vector<SourceFile> provided;  // The instructor's, with provided_prefix.
    std::string prelude;               // As in CompileSettings.
    Flags check_flags;                 // After `flags`, for code that a memory checker watches.
    std::vector<SourceFile> runtime;   // Sources of our own to link, in C++17.
    bool fills_memory = false;         // Variables that are left unset then start as a run chooses.

    /// `sources`, then `provided`: the order in which they are staged.
    std::vector<SourceFile> all_files() const {
        std::vector<SourceFile> files = sources;
        files.insert(files.end(), provided.begin(), provided.end());
        return files;
    }
    Flags all_flags() const { return followed_by(flags, check_flags); }
};

struct Build {
    std::optional<store::Blob> program;  // Absent: the sources are at fault, or are ambiguous.
    std::string log;                     // Printable, with the student's file names.
    std::vector<SourceFile> sources;     // Those that make the program, with what they include.
    bool has_entry = true;               // Some source has main(), or the exercise's function.
    bool has_uncalled = false;           // Some sources that nothing calls could be linked.
    bool has_unset_locals = false;       // Some that a run can fill have outlived the optimiser.
    bool failed_to_link = false;
    bool passed_limit = false;  // Of ours, on compiling.
    std::string ambiguity;      // Why no choice could be made; completes "It is ambiguous: ...".
    std::vector<std::string> doubts;  // Sentences on choices that someone should look at.
};

}  // namespace grader::cpp
