// Precompiled headers: parsing the standard library is most of the time that grading takes.
// Instantiating templates inside one makes g++ slower, so they hold only #include lines.
#pragma once

#include "engine/language/build.hpp"
#include "languages/cpp/syntax/standard_headers.hpp"
#include "sandbox/sandbox.hpp"
#include "store/cache.hpp"

namespace grader::cpp {

class Toolchain;

/// The file to give to -include, in the folder that holds it.
constexpr const char* precompiled_name = "grader-headers.h";

struct PrecompiledHeader {
    Flags flags;
    HeaderSet headers;
    std::unique_ptr<sandbox::Folder> folder;
};

/// The leading includes of each unit that is about to be compiled, by its flags.
using ComingCompiles = std::map<Flags, std::vector<HeaderSet>>;

/// Safe to use from many threads. Whatever goes wrong here only means that there is no header.
class PrecompiledHeaders {
public:
    explicit PrecompiledHeaders(const Toolchain& toolchain) : toolchain_(toolchain) {}

    /// `coming` is called at the next compile, if there is one, and what pays is built then.
    void expect(std::function<ComingCompiles()> coming);

    /// The best one for a file, or null. With no compiles planned for these flags, one is built
    /// when the same includes come again: for a single compile it would double the time.
    const PrecompiledHeader* find(const Flags& flags, const HeaderSet& includes);

    /// For one that failed where a plain compile succeeded.
    void discard(const PrecompiledHeader& header);

private:
    const store::Cache& cache() const;
    Digest key_of(const std::string& kind, const Flags& flags, const HeaderSet& headers) const;
    void build_for(const ComingCompiles& coming);
    bool has_come_often(const Flags& flags, const HeaderSet& includes) const;
    std::vector<HeaderSet> offers(const Flags& flags) const;
    void set_offered(const Flags& flags, const HeaderSet& headers, bool is_offered);
    const PrecompiledHeader* load(const Flags& flags, const HeaderSet& headers, bool may_build);
    std::unique_ptr<sandbox::Folder> stage(const Flags& flags, const HeaderSet& headers,
                                           bool may_build) const;

    const Toolchain& toolchain_;
    std::mutex planning_;  // For the next two.
    std::function<ComingCompiles()> coming_;
    std::set<Flags> planned_;
    std::mutex offering_;  // For changing the cache's list of them.
    Memo<PrecompiledHeader> loaded_;
};

}  // namespace grader::cpp
