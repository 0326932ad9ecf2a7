// Precompiled headers: parsing the standard library is most of the time that grading takes.
// Instantiating templates inside one makes g++ slower, so they hold only #include lines.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "base/parallel.hpp"
#include "languages/cpp/build/flags.hpp"
#include "languages/cpp/syntax/standard_headers.hpp"
#include "sandbox/sandbox.hpp"

namespace grader::cpp {

class Toolchain;

/// The file to give to -include, in the folder that holds it.
constexpr const char* precompiled_name = "grader-headers.h";

/// A compile that is about to be asked for.
struct PlannedCompile {
    std::vector<std::string> flags;
    HeaderSet includes;
};

/// Safe to use from many threads. Whatever goes wrong here only means that there is no header.
class PrecompiledHeaders {
public:
    explicit PrecompiledHeaders(const Toolchain& toolchain) : toolchain_(toolchain) {}

    /// `planned` is called at the next compile, if there is one, and what pays is built then.
    void expect(std::function<std::vector<PlannedCompile>()> planned);

    /// The best one for a file, or null. With no compiles planned for these flags, one is built
    /// when the same includes come again: for a single compile it would double the time.
    const sandbox::Folder* find(const std::vector<std::string>& flags, const HeaderSet& includes);

    /// For one that failed where a plain compile succeeded.
    void discard(const sandbox::Folder* header_folder);

private:
    void build_for_planned_compiles();
    bool has_come_often(const Flags& flags, const HeaderSet& includes) const;
    std::vector<HeaderSet>& offers(const Flags& flags);
    const sandbox::Folder* folder_for(const Flags& flags, const HeaderSet& headers, bool may_build);
    std::unique_ptr<sandbox::Folder> stage(const Flags& flags, const HeaderSet& headers,
                                           bool may_build) const;
    void record(const Flags& flags, const HeaderSet& headers, bool exists);

    const Toolchain& toolchain_;
    std::mutex planning_;
    std::function<std::vector<PlannedCompile>()> planned_compiles_;
    std::set<Flags> planned_;

    std::mutex mutex_;
    std::map<Flags, std::vector<HeaderSet>> offers_;
    std::map<const sandbox::Folder*, PlannedCompile> in_use_;
    Memo<std::unique_ptr<sandbox::Folder>> folders_;
};

}  // namespace grader::cpp
