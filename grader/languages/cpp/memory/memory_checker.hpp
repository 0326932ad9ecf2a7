// Running a program under a checker of leaks and bad accesses.
//
// That is AddressSanitizer with assets/leak_check.cpp, or valgrind where the sanitizer cannot run.
#pragma once

#include "engine/judge/author_tools.hpp"
#include "engine/language/build.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

/// Which blocks count, of those that a program has not released when it ends.
enum class Leaks {
    lost,  // Those that nothing points to.
    all,   // And those that the student's code allocated, though a variable still leads to them.
    ignore,
};
inline EnumNames enum_names(Leaks) {
    return {"lost", "all", "ignore"};
}

/// Whether a group of the exercise counts any.
bool grades_leaks(const Exercise& exercise);
SourceFile leak_check_source();

/// Of a run in which either checker has seen an error.
constexpr int exit_after_errors = 86;

struct MemoryReport {
    enum class Outcome { clean, leak, bad_access, unfinished };
    Outcome outcome = Outcome::unfinished;
    /// At most one. A leak's line is empty where none of the sources is involved.
    std::vector<Finding> findings;
};

/// In a jail, AddressSanitizer starts only with a stack of at least this size, and after this call.
constexpr Bytes smallest_sanitized_stack = mib(64);
void prepare_for_address_sanitizer(const Toolchain& toolchain);

/// The report of a run that a sanitizer ended, whose log has lines in place of addresses.
MemoryReport bad_access_in(std::string_view log, const std::vector<SourceFile>& sources);

/// Safe to use from many threads.
class MemoryChecker final : public Instrumentation {
public:
    /// Takes the first that catches a known leak and a known overflow here. Throws Fault if none
    /// does.
    explicit MemoryChecker(const Workshop& workshop);

    std::string name() const;

    BuildRequest watched(BuildRequest request) const override;
    /// With room for the checker's own time and memory.
    Invocation watched(Invocation invocation, Leaks leaks) const;

    /// `sources` are those of the request that the program was built from, in that order.
    MemoryReport read(const sandbox::Run& run, const Runnable& program,
                      const std::vector<SourceFile>& sources, Leaks leaks) const;

private:
    bool passes_probe() const;

    Toolchain& toolchain_;
    std::optional<fs::path> valgrind_;  // Absent: the sanitizer.
    std::string token_ = random_name() + random_name();
};

/// The workshop's, which is set up at the first call. Where none works it is null, and the user has
/// been told.
const MemoryChecker* find_memory_checker(const Workshop& workshop);

}  // namespace grader::cpp
