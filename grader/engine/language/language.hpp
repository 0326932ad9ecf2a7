// The one interface behind which all that we know of a programming language lies. A language is a
// folder of languages/, and a line in list.cpp.
#pragma once

#include "engine/language/program.hpp"
#include "engine/language/syntax.hpp"
#include "model/message.hpp"

namespace grader {

// The optional parts are declared where they are used.
namespace judge {
class Checks;
class Harnesses;
class LuckChecks;
class PreparedExercise;
struct GroupKind;
}  // namespace judge
namespace explain {
class Diagnosis;
}
namespace similarity {
class Reading;
}

/// What `doctor` reports.
struct Checkup {
    std::vector<std::pair<std::string, std::string>> facts;  // An empty value is something missing.
    std::vector<std::string> advice;
};

/// The compiler or the interpreter that this machine has.
struct Installation {
    std::string version;
    Digest identity;  // For cache keys: changes when the installation does.
};

/// What can be said of a language without running anything.
struct LanguageFacts {
    std::string id;                            // As `languages` has it.
    std::string title;                         // As people write it.
    std::vector<std::string> sources;          // The endings of its sources, the usual one first.
    std::vector<std::string> headers;          // Those of its files that make no program alone.
    std::string comment;                       // Starts a comment that runs to the end of the line.
    std::string empty_program;                 // A starter, where the author has none.
    Message flush_advice;                      // That its output may need a flush, and how.
    std::string package;                       // Debian's, unless every handout installs it anyway.
    std::vector<std::string> standards;        // For `compile.standard`.
    std::vector<std::string> newer_standards;  // Than the default. `import` tries them in turn.
    /// Those of its assets that an editor needs for an author's programs. Its assets under
    /// templates/STYLE/ are the exercises that `new` writes.
    std::vector<std::string> editor_files;
};

/// Safe to use from many threads. Whatever the machine lacks throws Fault.
class Language : public LanguageFacts {
public:
    explicit Language(LanguageFacts facts) : LanguageFacts(std::move(facts)) {}
    virtual ~Language() = default;

    /// By the ending, in any letter case.
    bool is_source(std::string_view name) const;
    bool is_header(std::string_view name) const;
    bool owns(std::string_view name) const { return is_source(name) || is_header(name); }

    virtual Installation installation(const Workshop& workshop) const = 0;
    /// The system's folders that its builds and programs can read, so that no secret may lie there.
    virtual std::vector<fs::path> reach(const Workshop& workshop) const = 0;
    /// Chooses the files that make the program. It gives none only where they are at fault.
    virtual Build build(const Workshop& workshop, const BuildRequest& request) const = 0;
    /// The first error of a failed build.
    virtual CompilerMessage first_error(std::string_view log,
                                        const std::vector<SourceFile>& sources) const = 0;
    /// Corrects how a run ended, where only the language can tell, as when memory was refused.
    /// Throws Fault where a limit that we inherited may have decided it.
    virtual void read_ending(sandbox::Run& run, const Runnable& program,
                             const Limits& limits) const = 0;
    /// A right program, for telling a crash from a machine on which nothing runs. With
    /// `starts_threads`, it starts as many as its argument says.
    virtual SourceFile probe(bool starts_threads) const = 0;
    virtual bool starts_threads(const Runnable& program) const = 0;
    /// For `doctor`. It builds and runs a program, past the cache.
    virtual void examine(const Workshop& workshop, Checkup& checkup) const = 0;

    /// What an exercise's settings mean for building a solution, and for running one.
    virtual Flags flags_for(const Exercise& /*exercise*/) const { return {}; }
    virtual void fit(Invocation& /*invocation*/, const Exercise& /*exercise*/) const {}
    /// For an author's program that is no solution. `judging` is set for a checker or interactor.
    virtual BuildRequest tool_request(std::vector<SourceFile> files,
                                      const Comparison* /*judging*/) const {
        return {std::move(files)};
    }
    /// Says what is about to be built, in any language, so that shared work can be done first.
    /// Null takes it back.
    using ComingBuilds = std::function<std::vector<BuildRequest>()>;
    virtual void expect(const Workshop& /*workshop*/, const ComingBuilds& /*requests*/) const {}
    /// Does the shared work where nobody can say what will come, but it will be for the exercise of
    /// this request, and may be like its sources.
    virtual void warm_up(const Workshop& /*workshop*/, const BuildRequest& /*like*/) const {}

    /// The optional parts. Null, or empty, where it has none.
    virtual const Syntax* syntax() const { return nullptr; }
    virtual const judge::Harnesses* harnesses() const { return nullptr; }
    virtual const judge::LuckChecks* luck_checks() const { return nullptr; }
    virtual std::shared_ptr<const judge::Checks> checks(const Workshop& /*workshop*/,
                                                        const Exercise& /*exercise*/) const {
        return nullptr;
    }
    virtual const similarity::Reading* reading() const { return nullptr; }
    /// Such as unit tests, memory checks and rules.
    virtual std::vector<const judge::GroupKind*> group_kinds() const { return {}; }
    virtual std::shared_ptr<const explain::Diagnosis> diagnosis(
        const judge::PreparedExercise& /*prepared*/, const Notify& /*notify*/) const {
        return nullptr;
    }
};

/// The first is the default: that of an exercise which names none.
const Languages& all_languages();
inline const Language& default_language() {
    return *all_languages().front();
}
std::vector<std::string> ids_of(const Languages& languages);
/// "C++ or Python".
Message titles_of(const Languages& languages);
/// ".cpp, .cc or .py".
Message source_endings_of(const Languages& languages);

/// Null for a file of none of them.
const Language* language_of(std::string_view name, const Languages& among = all_languages());
bool is_source_name(std::string_view name);
bool is_header_name(std::string_view name);
/// Those of the sources that have the best claim to be the program: that are not blank, and then
/// that have the name which was asked for. The default, if there is no source.
Languages languages_of(const std::vector<SourceFile>& files);

/// Covers the files' names and texts, and which are named where that can matter.
Digest hash_of_sources(const std::vector<SourceFile>& files);
/// What a student's code is known by: its files, and the spare ones that `linked` names. Once it is
/// built those are the ones that it used, so that a stray or another exercise changes nothing.
Digest hash_of_code(const Submission& submission, const std::vector<std::string>& linked);

/// Language::expect, for as long as it lives.
class ExpectedBuilds {
public:
    ExpectedBuilds(const Workshop& workshop, const Language::ComingBuilds& requests);
    ExpectedBuilds(const ExpectedBuilds&) = delete;
    ExpectedBuilds& operator=(const ExpectedBuilds&) = delete;
    ~ExpectedBuilds();

private:
    const Workshop& workshop_;
};

/// Throws InputError if confined programs of any language could read one of these.
void require_out_of_reach(const Workshop& workshop, const std::vector<fs::path>& secrets);

}  // namespace grader
